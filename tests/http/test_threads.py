import asyncio
import threading
from io import BytesIO

import pytest
from django.core.handlers.asgi import ASGIRequest

from okeyserver.http import threads
from okeyserver.infra.thread_stack import ThreadStack


def test_work_past_the_number_of_threads_waits_its_turn_and_the_latest_idle_thread_goes_next():
    ends, ran = [threading.Event() for _ in range(3)], []

    def work(number):
        ran.append(number)
        assert ends[number].wait(10)
        return threading.get_ident()

    async def scenario():
        stack = ThreadStack(2, "test")
        first, second, third = (stack.run(lambda number=number: work(number)) for number in range(3))
        ends[2].set()
        await asyncio.sleep(0.05)
        assert 2 not in ran
        ends[1].set()
        assert await second == await third
        ends[0].set()
        assert await first != await second
        assert [await stack.run(threading.get_ident) for _ in range(3)] == [await first] * 3

    asyncio.run(scenario())


def test_a_thread_outlives_work_that_fails_or_that_nobody_waits_for():
    async def scenario():
        stack = ThreadStack(1, "test")
        stack.run(int).cancel()
        with pytest.raises(ZeroDivisionError):
            await stack.run(lambda: 1 / 0)
        assert await stack.run(lambda: 7) == 7

    asyncio.run(asyncio.wait_for(scenario(), 10))


def test_a_requests_headers_read_as_djangos_own_do():
    sent = [(b"origin", b"a"), (b"content-type", b"text/plain"), (b"x-twice", b"1"), (b"x-twice", b"2"), (b"x_y", b"")]
    scope = {"method": "GET", "path": "/", "headers": sent}
    ours, djangos = (kind(scope, BytesIO()).headers for kind in (threads._Request, ASGIRequest))
    assert (dict(ours), len(ours)) == (dict(djangos), 3)
    for name in ("Origin", "ORIGIN", "content-type", "Content_Type", "X-Twice", "X-Y", "Content-Length"):
        assert (ours.get(name), name in ours) == (djangos.get(name), name in djangos)
