"""Plays a bot's function on any server, through the client library. docs/bot-accounts.md explains it.

The function runs on the main thread, as it does in the arena. One thread hears the account's notices, one decides which
games to play, and each game has one of its own.
"""

import sys
from pathlib import Path

# A wheel carries the library in `library/`, so that no installed okeyclient shares a file with it.
_HERE = Path(__file__).parent
_LIBRARY = _HERE / "library"
sys.path.insert(0, str(_LIBRARY if _LIBRARY.is_dir() else _HERE.parents[1] / "clients/python"))
