"""The JavaScript library in somebody else's page: its folder copied to another origin, with no bundler."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.e2e.stack import CHECKOUT

PLAY = """async (server) => {
  const { Client } = await import("./client/index.js");
  const client = new Client(server, { language: "tr" });
  await client.signInAsGuest("Ayla");
  const game = await client.createGame({ rules: { max_rounds: 1, turn_limit: 8 }, first_dealer: 0, bot_delay_ms: 0 });
  const refusal = await game.move({ type: "discard", tile: "mor 5" }).catch((problem) => problem.detail);
  let moves = 0;
  await game.play(({ you }) => ++moves && you.legal_moves.find(({ type }) => type === "draw" || type === "discard"));
  let made = 0;
  for await (const { type, seat } of game.events()) made += seat === 0 && /^tile_(drawn|discarded)$/.test(type);
  return { refusal, moves, made, status: game.view.status };
}"""


@pytest.fixture
def site(tmp_path):
    shutil.copytree(CHECKOUT / "clients/javascript/client", tmp_path / "client")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


def test_a_page_of_another_origin_plays_a_game_through_a_bad_network(browser, site, proxy):
    proxy.reset()
    for fault in ("502", "repeat", "drop answer"):
        proxy.fail("POST .*/moves", fault)
    proxy.fail("GET .*/stream", "break answer")
    with browser.new_page() as page:
        page.goto(site)
        report = page.evaluate(PLAY, proxy.url)
    assert (report["status"], report["made"]) == ("finished", report["moves"])
    assert "taş" in report["refusal"]
