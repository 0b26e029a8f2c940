"""What is kept of each release, in a folder named after its commit. `make.py` writes it, and nobody edits it."""

import json
import lzma
import re
import time
from pathlib import Path

HERE = Path(__file__).parent
RELEASES = sorted(backup.parent.name for backup in HERE.glob("*/okey.backup"))
METRICS_TOKEN = "only-for-tests"


def load(release, name):
    return json.loads(lzma.decompress((HERE / release / f"{name}.json.xz").read_bytes()))


def save(release, name, document):
    (HERE / release / f"{name}.json.xz").write_bytes(lzma.compress(json.dumps(document, indent=1).encode()))


def surface(release):
    return json.loads((HERE / release / "surface.json").read_text())


def server_settings(moment):
    """The environment for a server whose every Python process believes that it is now `moment`.

    Receipts, notices, tickets, tokens and idle games all expire, so a backup reads the same only soon after it was
    made. Moving the server's clock back to then leaves the stored data untouched. PostgreSQL's clock is not moved.
    """
    return {
        "PYTHONPATH": str(HERE / "clock"),
        "CLOCK_SHIFT_SECONDS": str(moment - time.time()),
        "OKEY_METRICS_TOKEN": METRICS_TOKEN,
    }


def python_blocks(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def flags_in(help_text):
    return sorted(set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", help_text)))
