"""The header's checksums. They show any change that the rules cannot, such as to a time, and on which line."""

from collections.abc import Iterable
from hashlib import sha256

import msgspec

from games.engine.visibility import Document

FORMAT = 1
CHECK_DIGITS = 4


class Header(msgspec.Struct, forbid_unknown_fields=True):
    format: int
    variant: str
    events: int
    sha256: str
    checks: str


class Seal:
    """Takes events one by one, with their tiles and times spelled as the server spells them."""

    def __init__(self, events: Iterable[Document] = ()) -> None:
        self.checks: list[str] = []
        self._whole = sha256()
        for event in events:
            self.add(event)

    def add(self, event: Document) -> None:
        # Many programs save 5.0 as 5.
        plain = {name: int(value) if type(value) is float and not value % 1 else value for name, value in event.items()}
        line = msgspec.json.encode(plain, order="sorted")
        self._whole.update(line + b"\n")
        self.checks.append(sha256(line).hexdigest()[:CHECK_DIGITS])

    def header(self, variant: str) -> Header:
        return Header(FORMAT, variant, len(self.checks), self._whole.hexdigest(), "".join(self.checks))
