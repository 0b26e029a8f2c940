"""A tournament on a real server: its clock, its worker and its stream."""

import json
import sys
from datetime import UTC, datetime

from tests.e2e.guest import Guest
from tests.e2e.test_docs import blocks, run


def test_it_starts_and_ends_by_itself_with_nobody_at_the_tables_and_its_deals_can_be_checked(server):
    organiser, *players = (Guest(server.url) for _ in range(6))
    settings = {"name": "Night", "visibility": "public", "duplicate": True, "stages": 2, "turn_seconds": 1}
    settings |= {"rules": {"max_rounds": 1, "turn_limit": 1}, "bot_delay_ms": 0, "break_seconds": 0}
    tournament = organiser.post("/tournaments", settings | {"starts_at": datetime.now(UTC).isoformat()})["id"]
    path, events = f"/tournaments/{tournament}", []
    with organiser.http.stream("GET", f"{path}/stream") as stream:
        for line in stream.iter_lines():
            if line.startswith("data:"):
                events.append(json.loads(line.removeprefix("data:")))
                while players:
                    players.pop().post(f"{path}/join")
    assert [(event["status"], event["stage"]) for event in (events[0], events[-1])] == [("waiting", 0), ("finished", 2)]
    assert events[-1]["results"] == organiser.get(f"{path}/standings")["results"]
    assert [line["played"] for line in events[-1]["results"]] == [2] * 5
    assert organiser.send("GET", f"{path}/stream", params={"after": events[-1]["seq"]}).status_code == 204
    (check,) = blocks("docs/tournaments.md", "python")
    run(sys.executable, "-c", f"SERVER, TOURNAMENT = {server.url!r}, {tournament!r}\n{check}")
