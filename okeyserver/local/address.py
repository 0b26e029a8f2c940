"""The address that the web processes listen on."""

import errno
import resource
import socket
from contextlib import suppress
from ipaddress import ip_address

from okeyserver.local import Trouble


def listen(host: str, port: int, *, shared: bool = False) -> socket.socket:
    """A listening socket. The kernel spreads connections over the processes that have `shared` a port."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=family, backlog=2048, reuse_port=shared, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Trouble(f"Port {port} is already in use. Stop what is using it, or pass another --port.") from None
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise Trouble(f"Cannot listen on {host} port {port}: {cause}.") from None


def free_port(host: str, port: int) -> int:
    """The port, once it proves free; for 0, any free one."""
    with listen(host, port) as probe:
        return int(probe.getsockname()[1])


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def in_url(host: str) -> str:
    """The host as a client on this machine writes it."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"[{host}]" if ":" in host else host


def allow_many_connections() -> None:
    """Each connection is an open file, and the usual limit is 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        most = 65_536 if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
