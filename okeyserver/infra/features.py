"""What this server offers beyond plain play, so that a client need not guess from its version."""

OFFERED: set[str] = set()


def offer(*names: str) -> None:
    """Lists them in GET /server. An app calls this in its `ready`, and docs/api.md names a route for each."""
    OFFERED.update(names)
