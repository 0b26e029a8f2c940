"""DATABASE_URL is read by libpq and REDIS_URL by redis-py, for every part of the server. OKEY_EMAIL_URL is ours.

Their own errors can quote a password, so few of them are passed on.
"""

import re
from typing import Any, NamedTuple
from urllib.parse import quote, unquote, urlsplit

import psycopg
import redis
import redis.asyncio
from django.core.exceptions import ImproperlyConfigured
from psycopg.conninfo import conninfo_to_dict

_POSTGRES = re.compile(r"(?:postgres|postgresql|psql|pgsql)://(?:([^/]*)@)?(.*)", re.IGNORECASE)
_SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
_DJANGO_NAMES = {"NAME": "dbname", "USER": "user", "PASSWORD": "password", "HOST": "host", "PORT": "port"}


def postgres_url(given: str) -> str:
    """The URL as libpq needs it. People leave an @ or a % in a password as it is."""
    if not (match := _POSTGRES.fullmatch(given.strip())):
        raise ImproperlyConfigured("DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/DATABASE.")
    login, rest = match.groups()
    parts = [quote(unquote(part), safe="") for part in (login or "").split(":", 1)]
    url = f"postgresql://{':'.join(parts)}@{rest}" if login else f"postgresql://{rest}"
    try:
        conninfo_to_dict(url)
    except psycopg.ProgrammingError as error:
        if unknown := re.match(r'invalid URI query parameter: "(\w+)"', str(error)):
            raise ImproperlyConfigured(f"DATABASE_URL has an unknown option, {unknown[1]}.") from None
        raise ImproperlyConfigured("DATABASE_URL cannot be read. Percent-encode any punctuation in it.") from None
    return url


def django_database(given: str) -> dict[str, Any]:
    options = conninfo_to_dict(postgres_url(given))
    named = {setting: options.pop(name, "") for setting, name in _DJANGO_NAMES.items()}
    return {"ENGINE": "django.db.backends.postgresql", **named, "OPTIONS": options}


def redis_url(given: str) -> str:
    """The URL, once both of redis-py's clients prove to understand it. Nothing connects."""
    if not given:
        return given
    try:
        pool = redis.ConnectionPool.from_url(given)
        pool.make_connection()
        redis.asyncio.ConnectionPool.from_url(given).make_connection()  # type: ignore[no-untyped-call]
    except (TypeError, ValueError, redis.RedisError) as error:
        if option := re.search(r"(?:keyword argument|Invalid value for) '(\w+)'", str(error)):
            raise ImproperlyConfigured(f"REDIS_URL has an unknown option or a wrong value: {option[1]}.") from None
        raise ImproperlyConfigured(
            "REDIS_URL must look like redis://:PASSWORD@HOST:PORT/DB, rediss://… or unix:///PATH."
            " Percent-encode any punctuation in its password."
        ) from None
    if "decode_responses" in pool.connection_kwargs:
        raise ImproperlyConfigured("REDIS_URL must not set decode_responses: the server stores bytes.")
    return given


class MailServer(NamedTuple):
    host: str
    port: int
    user: str
    password: str
    starttls: bool
    tls: bool


def mail_server(given: str) -> MailServer:
    """A password never travels in the clear: with one, `smtp` means `smtp+tls`."""
    slip = ImproperlyConfigured(
        "OKEY_EMAIL_URL must look like smtp://USER:PASSWORD@HOST:PORT, smtp+tls://… or smtps://…."
        " Percent-encode any punctuation in its password."
    )
    try:
        url = urlsplit(given)
        scheme = "smtp+tls" if url.scheme == "smtp" and url.username else url.scheme
        port = url.port or _SMTP_PORTS[scheme]
    except (ValueError, KeyError):
        raise slip from None
    if scheme not in _SMTP_PORTS or not url.hostname or url.path.strip("/") or url.query or url.fragment:
        raise slip
    user, password = unquote(url.username or ""), unquote(url.password or "")
    if not (user + password).isascii():
        raise ImproperlyConfigured("OKEY_EMAIL_URL must have only ASCII in its user and password, as smtplib requires.")
    return MailServer(url.hostname, port, user, password, scheme == "smtp+tls", scheme == "smtps")
