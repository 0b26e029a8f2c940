"""Where a webhook may be sent. Otherwise an app's owner could make the server call into its own network."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

from okeyserver.sentences import Sentence

# Of IPv6, only this is given to hosts. The rest has the ranges that stand for an IPv4 address, which may be private.
_GLOBAL_UNICAST = ip_network("2000::/3")
# What some versions of Python call global: special ranges, the tunnels to IPv4, and Azure's own host.
_NOT_PUBLIC = [
    ip_network(network)
    for network in ("168.63.129.16/32", "192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20")
]
# The last label starts with a letter, since a resolver reads 0x7f.1 as an address.
_DOMAIN = re.compile(rb"([\w-]{1,63}\.)+[a-z][a-z\d-]{0,62}\.?")


def may_connect(address: IPv4Address | IPv6Address, scheme: str, *, loopback: bool) -> bool:
    """`loopback` allows this machine, and there also plain HTTP."""
    if str(address) == "::1" or (address.version == 4 and address.is_loopback):
        return loopback
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    special = address.is_multicast or any(address in network for network in _NOT_PUBLIC)
    return scheme == "https" and address.is_global and not special


def fault_in(text: str, *, loopback: bool) -> Sentence | None:
    """What can be told from the text alone. A name's addresses are checked each time that it is called."""
    try:
        url = httpx.URL(text)
        whole = url.host and not (url.userinfo or url.fragment or " " in text) and 0 <= (url.port or 0) < 2**16
    except (httpx.InvalidURL, UnicodeError):
        whole = False
    if not whole or url.scheme not in ("http", "https"):
        return Sentence("A webhook's address must read https://host/path, with no space, password or #.")
    try:
        allowed = may_connect(ip_address("127.0.0.1" if _is_local(url) else url.host), url.scheme, loopback=loopback)
    except ValueError:
        allowed = url.scheme == "https" and bool(_DOMAIN.fullmatch(url.raw_host))
    return None if allowed else Sentence("A webhook goes only over HTTPS, and only to a public address.")


def _is_local(url: httpx.URL) -> bool:
    return url.host.removesuffix(".").rpartition(".")[2] == "localhost"
