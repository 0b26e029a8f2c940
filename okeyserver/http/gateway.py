"""The ASGI side of the web process. Slow uploads, long polls and streams wait here, so Django's threads never do."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine
from contextlib import aclosing, suppress
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from okeyserver.http.endpoints import Media, operation_at
from okeyserver.http.holding import Hold, held
from okeyserver.http.parsing import MAX_BODY_BYTES
from okeyserver.http.threads import Answer, ThreadedDjango

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

UPLOAD_SECONDS = 120
_LENGTH_HEADERS = (b"content-length", b"transfer-encoding")
_CUT_SHORT = Answer(408, [(b"connection", b"close")])


class Gateway:
    def __init__(self, background: Callable[[], Coroutine[Any, Any, None]]) -> None:
        self.django = ThreadedDjango()
        self.background = background

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._live(receive, send)
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})
        about = operation_at(scope["method"], scope["path"])
        limit = about.body.max_bytes if about and isinstance(about.body, Media) else MAX_BODY_BYTES
        scope["okey.lane"] = about.lane if about else "ordinary"
        with SpooledTemporaryFile(MAX_BODY_BYTES) as body:
            whole = await _upload(scope, receive, body, limit)
            answer = await self.django.answer(scope, body) if whole else _CUT_SHORT
        hold: Hold | None = scope.pop("okey.hold", None)
        if hold is None or answer.status != 200:
            return await _send(send, answer)
        held[hold.client] += 1
        try:
            return await _while_connected(receive, self._resume(hold, scope, answer, send))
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

    async def _resume(self, hold: Hold, scope: Message, answer: Answer, send: Send) -> None:
        """Cancelled by a shutdown, either kind still ends properly, and its client comes back."""
        if hold.until:
            with suppress(asyncio.CancelledError):
                await hold.until()
                answer = await self.django.answer(scope | {"okey.waited": True}, BytesIO())
            await _send(send, answer)
        elif hold.frames:
            await _stream(send, answer, hold.frames())


async def _upload(scope: Message, receive: Receive, body: IO[bytes], limit: int) -> bool:
    """Stops reading past the limit, and leaves a true Content-Length for the view to judge. False if cut short."""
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
    body.seek(0)
    scope["headers"] = [*_without_length(scope["headers"]), (b"content-length", b"%d" % length)]
    return True


def _without_length(headers: list[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    return [header for header in headers if header[0] not in _LENGTH_HEADERS]


async def _send(send: Send, answer: Answer) -> None:
    await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})
    await send({"type": "http.response.body", "body": answer.body})


async def _stream(send: Send, answer: Answer, frames: AsyncGenerator[bytes, None]) -> None:
    await send({"type": "http.response.start", "status": answer.status, "headers": _without_length(answer.headers)})
    # The first bytes tell proxies and clients that the stream is open, and EventSource how soon to come back.
    await send({"type": "http.response.body", "body": b"retry: 1000\n\n", "more_body": True})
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
