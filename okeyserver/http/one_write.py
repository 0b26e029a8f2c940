"""Uvicorn writes an answer's head and its body apart, which wakes the client twice. This joins them."""

from uvicorn.protocols.http.httptools_impl import RequestResponseCycle


class OneWrite:
    """Stands in for a cycle's transport until the first part of the body. An answer to HEAD has none."""

    __slots__ = ("_cycle", "_head", "_transport")

    def __init__(self, cycle: RequestResponseCycle) -> None:
        self._cycle, self._transport, self._head = cycle, cycle.transport, b""

    def write(self, data: bytes) -> None:
        if self._head:
            self._cycle.transport = self._transport
            self._transport.writelines([self._head, data])
        elif self._cycle.response_started:
            self._head = data
        else:
            self._transport.write(data)

    def __getattr__(self, name: str) -> object:
        return getattr(self._transport, name)
