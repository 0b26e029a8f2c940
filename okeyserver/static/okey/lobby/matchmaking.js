// @ts-nocheck
// Finding three other people, and waiting until they are found.

import { account, call, get, needAccount, post } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { field, form, openDialog, select, trying } from "../lib/notices.js";
import { playAddress } from "../lib/shell.js";
import { follow } from "../lib/stream.js";
import { t, variantName } from "../lib/words.js";
import { drawSet } from "../table/tile.js";
import { variantChoices } from "./variants.js";

const BOTS_AFTER_SECONDS = 30;

export function openMatchmaking() {
  const registered = Boolean(account()?.player.username);
  const kinds = [
    ["bots", t("find.bots", { seconds: BOTS_AFTER_SECONDS })],
    ["people", t("find.people")],
    ["rated", t(registered ? "find.rated" : "find.rated_needs")],
  ];
  const choice = ([value, label], place) =>
    h(
      "label.check",
      h("input", { type: "radio", name: "kind", value, checked: !place, disabled: value === "rated" && !registered }),
      label,
    );
  const search = async ({ variant, kind }) => {
    await needAccount();
    const wish = { variant, rated: kind === "rated", bots_after_seconds: kind === "bots" ? BOTS_AFTER_SECONDS : null };
    const ticket = await post("/matchmaking", wish);
    dialog.close();
    wait(ticket);
  };
  const dialog = openDialog(
    t("home.find"),
    form(
      t("find.search"),
      search,
      field(t("new.variant"), select({ name: "variant" }, variantChoices())),
      h("fieldset", kinds.map(choice)),
    ),
  );
}

function wait(ticket) {
  const enter = (game) => game && location.assign(playAddress(game));
  enter(ticket.game);
  // Every connection opens with a snapshot, which does not say what the ticket has found meanwhile.
  const look = trying(async () => enter((await get("/matchmaking")).game));
  const onevent = ({ type, game }) => (type === "matched" ? enter(game) : type === "snapshot" && look());
  const stop = follow("/me/stream", { onevent });
  const dialog = openDialog(
    t("find.searching"),
    h(".searching", { "aria-hidden": true }, drawSet([null, null, null, null])),
    h("p.soft", variantName(ticket.variant), ticket.rated && ` · ${t("rated")}`),
    button("", t("find.cancel"), () => dialog.close()),
  );
  // Whoever has gone must not be seated with three people who then wait for them.
  const withdraw = trying(async ({ type }) => {
    stop();
    removeEventListener("pagehide", withdraw);
    dialog.remove();
    // A ticket comes back only if it was seated first, and then its table is waiting.
    const seated = await call("DELETE", "/matchmaking", { keepalive: true });
    if (type === "close") enter(seated?.game);
  });
  dialog.addEventListener("close", withdraw);
  addEventListener("pagehide", withdraw);
}
