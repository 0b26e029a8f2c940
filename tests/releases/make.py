"""Keeps what a release promised: `python -m tests.releases.make CHECKOUT`, with a checkout of that release.

Run `./run test --version` in that checkout first, to install its libraries. The deals are random, so each run makes
other games.
"""

import json
import re
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

from tests.e2e.stack import Stack
from tests.releases import kept
from tests.releases.scenes import Scenes

# So long ago that everything in the backup has expired: a test that depended on today's date would fail at once.
START = datetime(2024, 1, 15, 12, tzinfo=UTC).timestamp()
# Within the same hour, so that the hourly statistics show the same hours.
REOPENED = START + 20 * 60
# PostgreSQL 14 and 15 write this archive format. Later ones write formats that 14 cannot read.
ARCHIVE_FORMAT = b"PGDMP\x01\x0e"
PRESENT = ["ayla", "isil", "guest", "staff"]
PACKAGES = "games|bots|players|okeyserver"


def make(checkout):
    release = subprocess.check_output(["git", "rev-parse", "--short=7", "HEAD"], cwd=checkout, text=True).strip()
    folder = kept.HERE / release
    (folder / "examples").mkdir(parents=True, exist_ok=True)
    program = [checkout / ".venv/bin/python", "-m", "okeyserver"]
    with Stack(program=program, cwd=checkout, env=kept.server_settings(START)) as stack:
        scenes = Scenes(stack)
        scenes.fill()
        kept.save(release, "answers", answers_of(scenes))
        stack.manage("backup", folder / "okey.backup", "--overwrite")
        if not (folder / "okey.backup").read_bytes().startswith(ARCHIVE_FORMAT):
            (folder / "okey.backup").unlink()
            sys.exit("Make the backup with PostgreSQL 14 or 15, so that every supported version can read it.")
        kept.save(release, "openapi", scenes.server.http.get(f"{stack.url}/api/schema").json())
        (folder / "surface.json").write_text(json.dumps(surface_of(checkout, scenes), indent=1) + "\n")
    for page in checkout.glob("docs/*.md"):
        if blocks := kept.python_blocks(page):
            (folder / "examples" / page.name).write_text("\n".join(f"```python\n{block}```\n" for block in blocks))


def answers_of(scenes):
    server = scenes.server
    streams = [(who, "/me/stream?after=0") for who in PRESENT[:3]] + [(who, "/me/stream") for who in PRESENT[:3]]
    streams.append(("ayla", f"/games/{scenes.games['half-played 101 with swaps']}/stream"))
    return {
        "reopened": REOPENED,
        "tokens": server.tokens,
        "ids": scenes.ids,
        "passwords": scenes.passwords,
        "games": scenes.games,
        "half_played": scenes.half_played,
        "receipts": scenes.receipts,
        "reads": [[who, path, server.read(who, path)] for who, path in questions(scenes)],
        "streams": [[who, path, server.listen(who, path, patience=2)] for who, path in streams],
    }


def questions(scenes):
    for who in scenes.server.tokens:
        yield from ((who, path) for path in ("/me", "/me/tokens", "/matchmaking", "/games?player=me"))
    for player in sorted(set(scenes.ids.values())):
        yield from (("nobody", f"/players/{player}{part}") for part in ("", "/stats", "/ratings"))
    yield "nobody", f"/players/{scenes.ids['ayla']}/stats?variant=101"
    yield from (("nobody", path) for path in ("/games", "/stats", "/leaderboard?variant=casual"))
    yield "staff", "/admin/audit"
    yield "ayla", f"/games/{scenes.games['finished classic']}/rounds/1/review"
    for name, game in scenes.games.items():
        path, owner = f"/games/{game}", "isil" if name == "imported" else "ayla"
        for who in ("nobody", *PRESENT):
            yield from ((who, path), (who, f"{path}/events"))
        yield from ((owner, f"{path}/{part}") for part in ("export", "rounds", "rounds/1", "rounds/2"))
        last = scenes.people[owner].view(game)["seq"]
        yield from ((owner, f"{path}?at={last * part // 5}") for part in range(1, 5))
        yield from ((owner, f"{path}?at={last // 3}&seat={seat}") for seat in range(4))


def surface_of(checkout, scenes):
    pages = "\n".join(page.read_text() for page in [checkout / "README.md", *checkout.glob("docs/*.md")])
    # The architecture page names modules in order to explain them, and says that they are internal.
    public = pages.replace((checkout / "docs/architecture.md").read_text(), "")
    names = set(re.findall(rf"(?<![\w/.])(?:{PACKAGES})(?:\.(?!md\b)[A-Za-z_]+)+", public))
    commands = sorted(file.stem for file in checkout.glob("*/management/commands/[a-z]*.py"))
    settings = re.findall(r"^\| `(OKEY_\w+|\w+_URL)` ", (checkout / "docs/deploying.md").read_text(), re.MULTILINE)
    return {
        "python": sorted(names),
        "commands": {name: kept.flags_in(scenes.stack.manage(name, "--help").stdout) for name in ["up", *commands]},
        "settings": sorted(settings),
        "metrics": scenes.server.metric_names(),
    }


if __name__ == "__main__":
    make(Path(sys.argv[1]).resolve())
