// Exported games: saving one as a file, and opening one in the viewer.

import { call, get, needAccount } from "./api.js";
import { h } from "./dom.js";
import { go } from "./navigation.js";
import { trying } from "./notices.js";
import { t } from "./words.js";

// The server allows two minutes for the upload, and then judges every move.
const IMPORT_MS = 180_000;

/** @param {string} id @param {string | null} [code] */
export const saveRecord = (id, code) => saveFile(`/games/${id}/export`, { code }, `okey-${id}.jsonl`);

/** @param {string} path @param {import("../client/connection.js").Query} query @param {string} name */
export async function saveFile(path, query, name) {
  const href = URL.createObjectURL(await get(path, query));
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

const openRecord = trying(async (/** @type {Event} */ { target }) => {
  const input = /** @type {HTMLInputElement} */ (target);
  const file = input.files?.[0];
  if (!file) return;
  // So that choosing the same file again, once mended, counts as a change.
  input.value = "";
  await needAccount();
  const view = await call("POST", "/games/import", { body: file, once: true, answerMs: IMPORT_MS });
  await go(`/replay/${view.id}`);
});

export function recordOpener() {
  return h("label.button", t("replay.open"), h("input.unseen", { type: "file", onchange: openRecord }));
}
