"""The ASGI side of the web process. Uploads, queues, long polls and streams wait here, so Django's threads never do."""

import asyncio
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine
from contextlib import aclosing, nullcontext, suppress
from tempfile import SpooledTemporaryFile
from typing import Any, cast

from okeyserver.http import downloads, threads
from okeyserver.http.apart import Apart
from okeyserver.http.clients import Clients
from okeyserver.http.door import Door
from okeyserver.http.endpoints import Media, operation_of, route_at
from okeyserver.http.holding import held
from okeyserver.http.lanes import Lane, LaneName, Limits, TurnedAway, limits_by_lane
from okeyserver.http.meters import meters_for
from okeyserver.http.parsing import MAX_BODY_BYTES
from okeyserver.http.turning_away import Refusals
from okeyserver.http.visits import Answer, Hold, Scope, Visit

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

UPLOAD_SECONDS = 120
_BODY_IN_MEMORY = 16 * 1024
_LENGTH_HEADERS = (b"content-length", b"transfer-encoding")
_CUT_SHORT = Answer(408, [(b"connection", b"close")])


class Gateway:
    """`background` runs for as long as the process serves. `on_failure` hears of each request that the server fails."""

    def __init__(
        self, background: Callable[["Gateway"], Coroutine[Any, Any, None]], on_failure: Callable[[Visit], None]
    ) -> None:
        self.lanes = {name: _lane(name, limits) for name, limits in limits_by_lane().items()}
        self.background = background
        self.on_failure = on_failure
        self.clients = Clients()
        self.refusals = Refusals()
        self.door = Door(self._lane_for, self.refusals, on_failure)
        threads.django_handler()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            # Uvicorn hands this to every connection. Other servers may have no state.
            scope.get("state", {})["okey.door"] = self.door
            return await self._live(receive, send)
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})
        visit = Visit(scope, route_at(scope["path"]))
        answer = await self._answer(visit, receive)
        if visit.sequel and answer.status == 200:
            download = self._download(visit, answer, send)
            # The first part would stay in memory to the end.
            del answer
            return await _while_connected(receive, download)
        if visit.hold is None or answer.status != 200:
            return await _send(scope, send, answer)
        client = visit.hold.client
        held[client] += 1
        try:
            return await _while_connected(receive, self._resume(visit.hold, visit, answer, send))
        finally:
            held[client] -= 1
            if not held[client]:
                del held[client]

    async def _answer(self, visit: Visit, receive: Receive | None) -> Answer:
        try:
            answer = await self._through_lane(visit, receive)
            failed = answer.status >= 500
        except TurnedAway as refusal:
            answer = _CUT_SHORT if refusal.why == "hung_up" else self.refusals.refuse(visit, refusal.why)
            failed = refusal.our_fault
            self.door.guard()
        if failed:
            self.on_failure(visit)
        count, seconds = meters_for(visit, answer.status)
        count.inc()
        seconds.observe(time.monotonic() - visit.arrived)
        return answer

    def _lane_for(self, visit: Visit) -> Lane | None:
        """Also names the client who will wait in it."""
        about = operation_of(visit.route, visit.scope["method"])
        view = visit.route.func if visit.route else None
        name = about.lane if about else cast("LaneName | None", getattr(view, "lane", "pages"))
        if name is None:
            return None
        visit.client = self.clients.client_of(visit)
        return self.lanes[name]

    async def _through_lane(self, visit: Visit, receive: Receive | None) -> Answer:
        lane = self._lane_for(visit)
        if lane is None:
            return threads.answer(visit)
        about = operation_of(visit.route, visit.scope["method"])
        limit = about.body.max_bytes if about and isinstance(about.body, Media) else MAX_BODY_BYTES
        with lane.admitting(visit.client):
            if receive and not await _upload(visit, receive, limit):
                return _CUT_SHORT
            answer = await lane.run(visit)
        # Not after a refusal, when a thread may still be reading it.
        visit.body.close()
        self.clients.learn(visit)
        return answer

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        task = asyncio.create_task(self.background(self))
        await send({"type": "lifespan.startup.complete"})
        await receive()
        task.cancel()
        await send({"type": "lifespan.shutdown.complete"})

    async def _resume(self, hold: Hold, visit: Visit, answer: Answer, send: Send) -> None:
        """Cancelled by a shutdown, either kind still ends properly, and its client comes back."""
        if hold.until:
            with suppress(asyncio.CancelledError):
                body = await hold.until()
                if body is None:
                    answer = await self._answer(Visit(visit.scope, visit.route, may_hold=False), None)
                else:
                    answer = Answer(200, _with_length(answer.headers, len(body)), body)
            await _send(visit.scope, send, answer)
        elif hold.frames:
            await _stream(send, answer, hold.frames())

    async def _download(self, visit: Visit, part: Answer, send: Send) -> None:
        """See `downloads`. It keeps its place in the lane while its client reads, which limits them at once."""
        await send({"type": "http.response.start", "status": 200, "headers": _without_length(part.headers)})
        if visit.scope["method"] == "HEAD":
            await send({"type": "http.response.body"})
            return
        with suppress(asyncio.CancelledError):
            try:
                while visit.sequel and part.status == 200:
                    with self.lanes["downloads"].admitting(self.clients.client_of(visit)):
                        await send({"type": "http.response.body", "body": part.body, "more_body": True})
                        del part
                        # This returns once the client has caught up.
                        await send({"type": "http.response.body", "more_body": True})
                    visit = Visit(visit.scope | {"query_string": visit.sequel}, visit.route)
                    part = await self._answer(visit, None)
            except TurnedAway as refusal:
                part = self.refusals.refuse(visit, refusal.why)
            if part.status == 200:
                await send({"type": "http.response.body", "body": part.body})
                return
            await send({"type": "http.response.body", "body": downloads.stopped(part.body), "more_body": True})
        # With no last chunk, any HTTP client knows that the body was cut.
        visit.scope["okey.break_off"]()


def _lane(name: str, limits: Limits) -> Lane:
    count = limits.threads + limits.spare_threads
    return Lane(limits, Apart(count, limits.niceness).start if limits.niceness else threads.on_threads(count, name))


async def _upload(visit: Visit, receive: Receive, limit: int) -> bool:
    """Stops reading past the limit, and leaves a true Content-Length for the view to judge. False if cut short."""
    length, chunked = int(visit.header(b"content-length") or 0), visit.header(b"transfer-encoding")
    if not chunked and not 0 < length <= limit:
        return True
    if chunked or length > _BODY_IN_MEMORY:
        visit.body = SpooledTemporaryFile(_BODY_IN_MEMORY)  # noqa: SIM115
    try:
        # Most bodies come with their headers, and need no timer.
        async with nullcontext() if "okey.all_read" in visit.scope else asyncio.timeout(UPLOAD_SECONDS):
            more = True
            while more:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return False
                visit.body.write(message.get("body", b""))
                more = message.get("more_body", False) and visit.body.tell() <= limit
    except TimeoutError:
        return False
    except OSError:
        raise TurnedAway("busy", our_fault=True) from None
    if chunked:
        visit.scope["headers"] = _with_length(visit.scope["headers"], visit.body.tell())
    visit.body.seek(0)
    return True


def _with_length(headers: list[tuple[bytes, bytes]], length: int) -> list[tuple[bytes, bytes]]:
    return [*_without_length(headers), (b"content-length", b"%d" % length)]


def _without_length(headers: list[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    return [header for header in headers if header[0] not in _LENGTH_HEADERS]


async def _send(scope: Scope, send: Send, answer: Answer) -> None:
    if "okey.send_whole" in scope and scope["okey.send_whole"](scope, answer):
        return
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
