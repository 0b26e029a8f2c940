"""The tools that check the pages' scripts."""

import json

from tests.e2e.stack import CHECKOUT

# Written before tsc checked the scripts. Take a file off when it gets its types, and never add one.
UNTYPED = """
    dashboard/main.js dashboard/plots.js okey/lib/account.js okey/lib/api.js okey/lib/notices.js okey/lib/plot.js
    okey/lib/records.js okey/lib/shell.js okey/lib/stream.js okey/lobby/games.js okey/lobby/home.js
    okey/lobby/how.js okey/lobby/leaderboard.js okey/lobby/main.js okey/lobby/matchmaking.js okey/lobby/new-game.js
    okey/lobby/player.js okey/lobby/variants.js okey/play/actions.js okey/play/drag.js okey/play/ending.js
    okey/play/game.js okey/play/hand.js okey/play/main.js okey/play/melds.js okey/play/menu.js okey/play/rack.js
    okey/play/slots.js okey/play/sound.js okey/play/waiting.js okey/replay/controls.js okey/replay/main.js
    okey/replay/plots.js okey/replay/replay.js okey/replay/review.js okey/table/board.js okey/table/flight.js
    okey/table/fold.js okey/table/narrate.js okey/table/result.js okey/table/seats.js okey/table/tile.js
""".split()  # noqa: SIM905


def test_no_new_script_is_hidden_from_the_type_checker():
    static = CHECKOUT / "okeyserver/static"
    hidden = {str(path.relative_to(static)) for path in static.rglob("*.js") if "@ts-nocheck" in path.read_text()}
    assert hidden <= set(UNTYPED)


def test_the_lock_pins_each_package_by_hash_and_works_with_any_mirror():
    packages = json.loads((CHECKOUT / "package-lock.json").read_text())["packages"]
    assert packages.pop("")["devDependencies"] == json.loads((CHECKOUT / "package.json").read_text())["devDependencies"]
    assert [name for name, package in packages.items() if "resolved" in package or "integrity" not in package] == []
