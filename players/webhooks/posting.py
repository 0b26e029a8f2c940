"""Signs messages and posts them to one receiver. Nothing here touches the database."""

import asyncio
import socket
import ssl
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from ipaddress import ip_address

import httpx
from django.conf import settings
from django.utils import timezone
from standardwebhooks.webhooks import Webhook as Signer

from okeyserver import __version__
from players.webhooks import addresses

TIMEOUT_SECONDS = 10
# Short enough to leave time for a host's next address.
_CONNECT_SECONDS = 4


def post_all(url: str, secret: str, messages: Mapping[str, bytes]) -> list[str | None]:
    """Posts the bodies at once, each under its id. For each, why it failed, or None."""
    target = httpx.URL(url)
    try:
        hosts = _resolve(target)
    except (OSError, UnicodeError):
        return ["unknown_host"] * len(messages)
    loopback = settings.OKEY_WEBHOOKS_TO_LOOPBACK
    if not all(addresses.may_connect(ip_address(host), target.scheme, loopback=loopback) for host in hosts):
        return ["not_public"] * len(messages)
    return asyncio.run(_post_each(target, hosts, secret, messages))


def _resolve(target: httpx.URL) -> list[str]:
    found = socket.getaddrinfo(target.raw_host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


async def _post_each(
    target: httpx.URL, hosts: list[str], secret: str, messages: Mapping[str, bytes]
) -> list[str | None]:
    # A proxy from the environment would connect to an address that we had not checked.
    timeout = httpx.Timeout(None, connect=_CONNECT_SECONDS)
    async with httpx.AsyncClient(verify=_certificates(), trust_env=False, timeout=timeout) as client:
        posts = [_post(client, target, hosts, _headers(secret, id, body), body) for id, body in messages.items()]
        return await asyncio.gather(*posts)


async def _post(
    client: httpx.AsyncClient, target: httpx.URL, hosts: list[str], headers: dict[str, str], body: bytes
) -> str | None:
    """It connects to the very addresses that were checked, since a name could resolve otherwise a second time."""
    headers = {"Host": target.netloc.decode(), **headers}
    # The certificate is still checked against the name.
    named = {"sni_hostname": target.raw_host.decode()}
    try:
        # One limit for all of it, or a receiver could send its answer a byte at a time.
        async with asyncio.timeout(TIMEOUT_SECONDS):
            for host in hosts:
                with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                    url = target.copy_with(host=host)
                    # Only the status is read, so the answer's size does not matter.
                    async with client.stream("POST", url, content=body, headers=headers, extensions=named) as answer:
                        return None if answer.is_success else str(answer.status_code)
    except TimeoutError:
        return "timeout"
    except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError):
        return "unreachable"
    return "unreachable"


def _headers(secret: str, id: str, body: bytes) -> dict[str, str]:
    now = timezone.now()
    return {
        "Content-Type": "application/json",
        "User-Agent": f"okeyserver/{__version__}",
        "webhook-id": id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Signer(secret).sign(id, now, body.decode()),
    }


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()
