"""Reads a request with the parser alone, at a fraction of what Uvicorn spends on setting one up."""

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from msgspec import Struct


class Glance(Struct):
    method: bytes
    url: bytes
    headers: dict[bytes, bytes]


class Glancer:
    """One serves all connections, since it keeps nothing from one call to the next."""

    def __init__(self) -> None:
        self._parser = HttpRequestParser(self)

    def read(self, data: bytes) -> Glance | None:
        """None unless the bytes are exactly one request of HTTP/1.1, which leaves its connection open."""
        self._begun = 0
        self._whole: Glance | None = None
        try:
            self._parser.feed_data(data)
        except (HttpParserError, HttpParserUpgrade):
            self._whole = None
        if self._whole and self._begun == 1:
            return self._whole
        # It may have stopped in the middle of a request.
        self._parser = HttpRequestParser(self)
        return None

    def on_message_begin(self) -> None:
        self._begun += 1
        self._headers: dict[bytes, bytes] = {}

    def on_url(self, url: bytes) -> None:
        self._url = url

    def on_header(self, name: bytes, value: bytes) -> None:
        # As Uvicorn does, or the door would not know a token that the lane knows.
        self._headers[name.lower()] = value.rstrip(b" \t")

    def on_message_complete(self) -> None:
        parser = self._parser
        if parser.should_keep_alive() and parser.get_http_version() == "1.1":
            self._whole = Glance(parser.get_method(), self._url, self._headers)
