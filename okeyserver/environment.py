"""Reads settings from the environment. A slip stops the start: read as "off", it could turn a protection off."""

import os
import re
from email.utils import formataddr

from django.core.exceptions import ImproperlyConfigured

_SWITCH = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(("off", "false", "no", "0"), False)
_ADDRESS = r"(?a:[\w.+=-]+@[\w.-]+)"


def text(name: str, default: str) -> str:
    return os.environ.get(name, "").strip() or default


def switch(name: str, default: bool) -> bool:
    given = text(name, "on" if default else "off")
    if given.lower() not in _SWITCH:
        raise ImproperlyConfigured(f"{name} must be on or off, not {given!r}.")
    return _SWITCH[given.lower()]


def count(name: str, default: int, *, minimum: int) -> int:
    given = text(name, str(default))
    if not given.isdecimal() or int(given) < minimum:
        raise ImproperlyConfigured(f"{name} must be a whole number of at least {minimum}, not {given!r}.")
    return int(given)


def counts(prefix: str, *, minimum: int) -> dict[str, int]:
    """Every variable that is set and whose name starts so."""
    names = [name for name in os.environ if name.upper().startswith(prefix) and text(name, "")]
    return {name: count(name, minimum, minimum=minimum) for name in names}


def choice(name: str, *words: str) -> str:
    """The first word is the default."""
    given = text(name, words[0])
    if given.lower() not in words:
        raise ImproperlyConfigured(f"{name} must be {' or '.join(words)}, not {given!r}.")
    return given.lower()


def message(name: str, *, longest: int) -> str:
    given = text(name, "")
    if len(given) > longest:
        raise ImproperlyConfigured(f"{name} may have {longest:,} characters, and has {len(given):,}.")
    if given.encode(errors="replace").decode() != given:
        raise ImproperlyConfigured(f"{name} must be encoded as UTF-8.")
    return given


def link(name: str) -> str:
    given = message(name, longest=2000)
    if given and not re.fullmatch(r"https?://[^\s/]\S*", given, re.IGNORECASE):
        raise ImproperlyConfigured(f"{name} must be an address that starts with https:// or http://, not {given!r}.")
    return given


def site(name: str) -> str:
    given = link(name).rstrip("/")
    if given and not re.fullmatch(r"\w+://([\w.-]+|\[[\da-fA-F:]+\])(:\d+)?", given):
        raise ImproperlyConfigured(f"{name} must look like https://okey.example, with no path, not {given!r}.")
    return given


def sender(name: str, default: str) -> str:
    given = text(name, default)
    if not re.fullmatch(rf"{_ADDRESS}|[^\r\n<>]*<{_ADDRESS}>", given):
        raise ImproperlyConfigured(f"{name} must look like Okey <okey@okey.example>, its address ASCII, not {given!r}.")
    return formataddr((given.rpartition("<")[0].strip(' "'), given.rpartition("<")[2].removesuffix(">")))
