// Loads the page again if one of its scripts or styles did not arrive. It is no module, so it needs no other file.

const RETRY_MS = 2000;
let retrying = false;

/** Reloading while the server is away would leave the browser's own error page. @param {string} file */
async function reloadOnceServed(file) {
  const answer = await fetch(file, { cache: "no-store", signal: AbortSignal.timeout(5000) }).catch(() => null);
  if (answer?.ok) location.reload();
  else setTimeout(reloadOnceServed, RETRY_MS, file);
}

addEventListener(
  "error",
  ({ target }) => {
    const file = target instanceof Element && (target.getAttribute("src") ?? target.getAttribute("href"));
    if (!file || retrying || !target.matches("script, [rel=stylesheet]")) return;
    retrying = true;
    setTimeout(reloadOnceServed, RETRY_MS, file);
  },
  true,
);
