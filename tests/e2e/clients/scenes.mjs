// What the tests have the JavaScript library do. scenes.py does the same in Python, and both report alike.

import { Client, Problem } from "../../../clients/javascript/client/index.js";

/** @import { Game, Move } from "../../../clients/javascript/client/index.js" */

const HASTY = { answerMs: 1000, silenceMs: 1000 };

/** @param {Game} game */
const plainMove = (game) => game.you.legal_moves.filter(({ type }) => type === "draw" || type === "discard")[0];

/** @param {Promise<unknown>} work */
async function refusal(work) {
  const problem = await work.catch((error) => error);
  if (!(problem instanceof Problem)) throw problem;
  const { code, status, detail, facts, field = null, repeated } = problem;
  return { code, status, detail, facts, field, repeated };
}

/** @param {Game} game */
async function played(game) {
  /** @type {Move[]} */
  const moves = [];
  const view = await game.play((game) => moves[moves.push(plainMove(game)) - 1]);
  return { game: game.id, status: view.status, moves };
}

/** @param {string} url @param {object} settings */
export async function play(url, settings) {
  const client = new Client(url, HASTY);
  await client.signInAsGuest("Ayla");
  return { ...(await played(await client.createGame(settings))), token: client.token };
}

/** @param {string} url @param {string} code */
export async function join(url, code) {
  const client = new Client(url, HASTY);
  await client.signInAsGuest();
  return { ...(await played(await client.join(code))), token: client.token };
}

/** @param {string} url @param {string} id @param {string} code */
export async function watch(url, id, code) {
  const game = await new Client(url, HASTY).openGame(id, code);
  const events = [];
  for await (const event of game.events({ after: 2 })) events.push(event);
  return events;
}

/** @param {string} url @param {string} token @param {string} path */
export async function standings(url, token, path) {
  const statuses = [];
  for await (const event of new Client(url, { token, ...HASTY }).stream(path)) statuses.push(event.status);
  return statuses;
}

/** @param {string} url @param {string} token @param {string} id */
export async function chat(url, token, id) {
  const client = new Client(url, { token, answerMs: 1900, silenceMs: 1000 });
  const game = await client.openGame(id);
  const quiet = await client.call("GET", `/games/${id}/events`, { query: { after: game.view.seq, wait: 2 } });
  /** @type {string[]} */
  const heard = [];
  /** @param {string} _name @param {{text: string}} message */
  function onextra(_name, { text }) {
    heard.push(text);
    if (text === "Bye") client.call("POST", `/games/${id}/abandon`);
  }
  let last;
  for await (const event of game.events({ with: ["chat"], onextra })) last = event.type;
  return { quiet: quiet.results, heard, last };
}

/** @param {string} url @param {string} username @param {string} password @param {object} settings */
export async function expire(url, username, password, settings) {
  let refreshes = 0;
  let turns = 0;
  async function refresh() {
    if (++refreshes === 1) throw new TypeError("The network is down.");
    return refreshes === 2 ? (await new Client(url).logIn(username, password)).token : null;
  }
  /** @param {Game} game */
  async function choose(game) {
    if (++turns === 3) await client.call("POST", "/auth/logout");
    return plainMove(game);
  }
  async function untilTheEnd() {
    for await (const notice of notices) {
      heard.push(notice);
      if (notice.type === "game_ended") return;
    }
  }

  const client = new Client(url, { refresh });
  await client.logIn(username, password);
  const notices = client.notices();
  const heard = [(await notices.next()).value];
  const [view] = await Promise.all([client.createGame(settings).then((game) => game.play(choose)), untilTheEnd()]);
  const wrongPassword = await refusal(client.logIn(username, "wrong"));
  await client.call("POST", "/auth/logout");
  const signedOut = await Promise.all([refusal(client.call("GET", "/me")), refusal(client.notices().next())]);
  return { status: view.status, notices: heard, refusals: [wrongPassword, ...signedOut], refreshes };
}

/** @param {string} url @param {string} token @param {string} id */
export async function overtaken(url, token, id) {
  // A timer that outlived the game would keep Node from ending.
  const client = new Client(url, { token, silenceMs: 1_000_000 });
  const otherDevice = await client.openGame(id);
  /** @type {Move[]} */
  const moves = [];
  const view = await (await client.openGame(id)).play(async (game) => {
    if (!moves.length) await otherDevice.move(game.you.legal_moves.slice(-1)[0]);
    return moves[moves.push(plainMove(game)) - 1];
  });
  return { status: view.status, moves };
}

/** @param {string} url @param {string} token @param {string} id */
export async function refusals(url, token, id) {
  const client = new Client(` ${url}/api/v1/ `, { token, language: "tr", patienceMs: 100 });
  const game = await client.openGame(id);
  const first = await client.call("GET", "/games", { query: { limit: 1, player: "me", rated: false, since: null } });
  return {
    verdict: await game.check({ type: "discard", tile: "K1" }),
    pages: [first, await client.call("GET", first.next)].map((page) => page.results[0].id),
    illegal: await refusal(game.play(() => ({ type: "discard", tile: "R1" }))),
    invalid: await refusal(client.createGame({ variant: "chess" })),
    "no game": await refusal(client.stream("/games/NoSuchGame/stream").next()),
    unsafe: await refusal(client.call("POST", "/auth/logout")),
    down: await refusal(client.call("GET", "/limits")),
  };
}

/** @param {string} url @param {number} times */
export async function proxied(url, times) {
  const refusals = [];
  while (times--) refusals.push(await refusal(new Client(url, { patienceMs: 0 }).call("GET", "/server")));
  return refusals;
}

/** @param {string} url @param {string} token @param {string} id */
export async function files(url, token, id) {
  const client = new Client(new URL(url), { token });
  const file = await client.call("get", `/games/${id}/export`, { body: null });
  const copy = await client.call("post", "games/import", {
    body: new Uint8Array(await file.arrayBuffer()),
    once: true,
  });
  return { copy: copy.status, found: (await client.call("GET", "/players?q=Işıl Yok")).results };
}

/** Node then ends only if nothing is left waiting. @param {string} url @param {string} token @param {string} id */
export async function abort(url, token, id) {
  const client = new Client(url, { token });
  const game = await client.openGame(id);
  const view = await game.play(plainMove, { signal: AbortSignal.timeout(300) });
  const moving = new AbortController();
  client.addEventListener("trouble", () => moving.abort(), { once: true });
  await (await client.createGame({ first_dealer: 0 })).play(plainMove, { signal: moving.signal });
  const thrown = await client.call("GET", "/me", { signal: moving.signal }).catch((error) => error.name);
  const heard = [];
  for await (const notice of client.notices({ signal: AbortSignal.timeout(300) })) heard.push(notice);
  // This one stops in the middle of a chunk, on a stream that the server would keep open for ever.
  const stop = client.follow(`/games/${id}/stream`, { onevent: () => stop() });
  return { status: view.status, heard, thrown, troubled: client.troubled };
}

/** @param {string} url @param {string} token */
export async function download(url, token) {
  const client = new Client(url, { token, ...HASTY });
  const games = [];
  const cursors = [];
  const rest = [];
  for await (const game of client.exportGames({ player: "me" })) {
    games.push([game.summary.id, await game.file.text(), game.events().pop()?.type]);
    cursors.push(game.cursor);
  }
  for await (const game of client.exportGames({ player: "me", cursor: cursors[0] })) rest.push(game.summary.id);
  return { games, rest, refusal: (await refusal(client.exportGames({ variant: "chess" }).next())).field };
}
