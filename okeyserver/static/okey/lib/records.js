// @ts-nocheck
// Exported games: saving one as a file, and opening one in the viewer.

import { call, needAccount, request } from "./api.js";
import { h } from "./dom.js";
import { trying } from "./notices.js";
import { t } from "./words.js";

export async function saveRecord(id, code) {
  const file = await (await request("GET", `/games/${id}/export`, { query: { code } })).blob();
  const href = URL.createObjectURL(file);
  h("a", { href, download: `okey-${id}.jsonl` }).click();
  URL.revokeObjectURL(href);
}

const openRecord = trying(async (input) => {
  const [file] = input.files;
  // So that choosing the same file again, once mended, counts as a change.
  input.value = "";
  await needAccount();
  const view = await call("POST", "/games/import", { body: file, headers: { "Content-Type": "application/x-ndjson" } });
  location.assign(`/replay/${view.id}`);
});

export function recordOpener() {
  const onchange = ({ target }) => target.files.length && openRecord(target);
  return h("label.button", t("replay.open"), h("input.unseen", { type: "file", onchange }));
}
