"""Why a request failed: the server refused it, or no answer came."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

SHORT_WAIT_SECONDS = 5


class Problem(Exception):
    """Act on `code`, and show `detail`. The code is the server's, or `offline` if no answer came."""

    def __init__(self, document: Mapping[str, Any], retry_after: float = 0) -> None:
        super().__init__(document, retry_after)
        self.code: str = document["code"]
        self.status: int = document.get("status", 0)
        self.detail: str = document.get("detail") or self.code
        self.facts: dict[str, Any] = document.get("facts") or {}
        self.field: str | None = next(iter(document.get("errors") or ()), None)
        self.retry_after = retry_after
        # An earlier try went unanswered. It may have been carried out, and be the cause of this refusal.
        self.repeated = False

    def __str__(self) -> str:
        return self.detail

    @property
    def passing(self) -> bool:
        """Whether the same request may well succeed in a moment."""
        # An overloaded server asks for a second or so. A quota that is used up asks for much longer.
        if self.code == "rate_limited":
            return self.retry_after <= SHORT_WAIT_SECONDS
        return self.code in ("offline", "unavailable")


def offline(detail: str) -> Problem:
    return Problem({"code": "offline", "detail": detail})
