"""The limits that an operator can change: OKEY_QUOTA_ and a name from GET /limits."""

from difflib import get_close_matches
from importlib import import_module

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

AT_ONCE: dict[str, int] = {}
_settings: set[str] = set()


def chosen(name: str, default: int) -> int:
    setting = f"OKEY_QUOTA_{name.upper()}"
    _settings.add(setting)
    return int(settings.OKEY_QUOTAS.get(setting, default))


def at_once(name: str, default: int) -> int:
    """How many of something a client may have at a time. Declaring it lists it in GET /limits."""
    AT_ONCE[name] = chosen(name, default)
    return AT_ONCE[name]


def need_known_names() -> None:
    """A mistyped name would leave its quota at the default, unnoticed."""
    if not settings.OKEY_QUOTAS:
        return
    # Limits are declared beside the routes that they guard.
    import_module(settings.ROOT_URLCONF)
    if unknown := min(settings.OKEY_QUOTAS.keys() - _settings, default=None):
        [nearest] = get_close_matches(unknown.upper(), _settings, n=1, cutoff=0)
        raise ImproperlyConfigured(f"{unknown} names no quota. The nearest is {nearest}, and GET /limits lists all.")
