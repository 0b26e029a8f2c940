"""The ASGI side of the web process. Slow uploads, long polls and streams wait here, so Django's threads never do."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine
from contextlib import aclosing, suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi import WSGIMiddleware

from okeyserver.http.holding import Hold, held
from okeyserver.http.parsing import MAX_BODY_BYTES, body_limit

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

UPLOAD_SECONDS = 120
_LENGTH_HEADERS = (b"content-length", b"transfer-encoding")


class Gateway:
    def __init__(self, django: Any, threads: int, background: Callable[[], Coroutine[Any, Any, None]]) -> None:
        self.django: Any = WSGIMiddleware(django, workers=threads)
        self.background = background

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._live(receive, send)
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})
        with SpooledTemporaryFile(MAX_BODY_BYTES) as body:
            if not await _upload(scope, receive, body):
                return await _send_all(send, _CUT_SHORT)
            answer = await self._ask(scope, body)
            hold: Hold | None = scope.pop("okey.hold", None)
            if hold is None:
                return await _send_all(send, answer)
            held[hold.client] += 1
            try:
                await _while_connected(receive, self._resume(hold, scope, body, answer[0], send))
            finally:
                held[hold.client] -= 1
                if not held[hold.client]:
                    del held[hold.client]

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        task = asyncio.create_task(self.background())
        await send({"type": "lifespan.startup.complete"})
        await receive()
        task.cancel()
        await send({"type": "lifespan.shutdown.complete"})

    async def _ask(self, scope: Message, body: IO[bytes]) -> list[Message]:
        """Django's whole answer, gathered first so that a slow reader holds no thread."""
        messages: list[Message] = []
        body.seek(0)

        async def receive() -> Message:
            return {"type": "http.request", "body": body.read()}

        async def send(message: Message) -> None:
            messages.append(message)

        await self.django(scope, receive, send)
        return messages

    async def _resume(self, hold: Hold, scope: Message, body: IO[bytes], start: Message, send: Send) -> None:
        if hold.until:
            await hold.until()
            await _send_all(send, await self._ask(scope | {"okey.waited": True}, body))
        elif hold.frames:
            await _stream(start, hold.frames(), send)


_CUT_SHORT: list[Message] = [
    {"type": "http.response.start", "status": 408, "headers": [(b"connection", b"close")]},
    {"type": "http.response.body"},
]


async def _upload(scope: Message, receive: Receive, body: IO[bytes]) -> bool:
    """Gives Django a true Content-Length, without which it would read a chunked body as empty. False if cut short."""
    limit = body_limit(scope["path"])
    length = int(dict(scope["headers"]).get(b"content-length", 0))
    more = length <= limit
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            while more:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return False
                body.write(message.get("body", b""))
                length = body.tell()
                more = message.get("more_body", False) and length <= limit
    except TimeoutError:
        return False
    others = [header for header in scope["headers"] if header[0] not in _LENGTH_HEADERS]
    scope["headers"] = [*others, (b"content-length", b"%d" % length)]
    return True


async def _send_all(send: Send, messages: list[Message]) -> None:
    await send(messages[0])
    await send({"type": "http.response.body", "body": b"".join(each.get("body", b"") for each in messages[1:])})


async def _stream(start: Message, frames: AsyncGenerator[bytes, None], send: Send) -> None:
    await send(start | {"headers": [header for header in start["headers"] if header[0] not in _LENGTH_HEADERS]})
    # The first bytes tell proxies and clients that the stream is open, and EventSource how soon to come back.
    await send({"type": "http.response.body", "body": b"retry: 1000\n\n", "more_body": True})
    # A stream that is cancelled, at a shutdown, still ends properly, and its client reconnects.
    with suppress(asyncio.CancelledError):
        async with aclosing(frames):
            async for frame in frames:
                await send({"type": "http.response.body", "body": frame, "more_body": True})
    await send({"type": "http.response.body"})


async def _while_connected(receive: Receive, work: Coroutine[Any, Any, None]) -> None:
    async def hung_up() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        working.cancel()

    working, watching = asyncio.create_task(work), asyncio.create_task(hung_up())
    try:
        with suppress(asyncio.CancelledError):
            await working
    finally:
        watching.cancel()
