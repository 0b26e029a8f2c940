"""Chat and friend requests on real streams."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice

import pytest

from tests.e2e.guest import Guest
from tests.e2e.test_live import opened

CHAT = {"with": "chat"}


@pytest.fixture
def follow():
    with ExitStack() as streams:
        yield lambda guest, path, **query: frames(streams.enter_context(opened(guest, path, params=query)))


def frames(lines):
    """Each frame that has data, as its fields."""
    frame = {}
    for line in lines:
        if line:
            name, _, value = line.partition(": ")
            frame[name] = json.loads(value) if name == "data" else value
            continue
        if "data" in frame:
            yield frame
        frame = {}


def said(stream, count):
    chat = list(islice((frame for frame in stream if frame.get("event") == "chat"), count))
    assert not [frame for frame in chat if "id" in frame]
    return [frame["data"]["text"] for frame in chat]


def until_the_end(stream):
    """The names of the frames, with None for a game's event."""
    rest = list(stream)
    assert rest[-1]["data"]["type"] == "game_ended"
    return {frame.get("event") for frame in rest}


def test_only_the_seats_that_ask_hear_the_chat_and_never_from_someone_blocked(server, follow):
    ayla, baran, cem, kicked, watcher = (Guest(server.url) for _ in range(5))
    game = ayla.new_game(seats=["me", "open", "open", "open"], visibility="public", chat="text", autostart=False)
    path = f"/games/{game}"
    for guest in (baran, kicked):
        guest.post(f"{path}/join")
    hosts, barans, cems, kickeds, watchers = (
        follow(guest, f"{path}/stream", **CHAT) for guest in (ayla, baran, cem, kicked, watcher)
    )
    released = follow(baran, f"{path}/stream")

    ayla.post(f"{path}/chat", {"text": "bir\n\ndata: {}"})
    assert said(barans, 1) == said(kickeds, 1) == ["bir\n\ndata: {}"]
    ayla.post(f"{path}/kick", {"seat": 2})
    cem.post(f"{path}/join")
    assert said(cems, 1) == ["bir\n\ndata: {}"]
    cem.send("PUT", f"/me/blocks/{baran.get('/me')['id']}")
    baran.post(f"{path}/chat", {"text": "iki"})
    ayla.post(f"{path}/chat", {"text": "üç"})
    assert (said(hosts, 3)[1:], said(barans, 2), said(cems, 1)) == (["iki", "üç"], ["iki", "üç"], ["üç"])

    ayla.send("DELETE", path)
    assert until_the_end(released) == until_the_end(kickeds) == until_the_end(watchers) == {None}


def test_chat_resumes_without_a_gap_while_two_talk_at_once_and_goes_on_after_the_game(server, follow):
    ayla = Guest(server.url)
    path = f"/games/{ayla.new_game()}"

    def talk():
        speaker = Guest(server.url, ayla.token)
        for number in range(20):
            speaker.post(f"{path}/chat", {"text": str(number)})

    ids = []
    with ThreadPoolExecutor() as pool:
        talking = [pool.submit(talk) for _ in range(2)]
        while len(ids) < 40:
            with opened(ayla, f"{path}/stream", params=CHAT | {"chat_after": ids[-1] if ids else 0}) as lines:
                ids += islice((frame["data"]["id"] for frame in frames(lines) if "event" in frame), 4)
    assert (ids, [each.result() for each in talking]) == (list(range(1, 41)), [None, None])

    seq = ayla.post(f"{path}/abandon")["seq"]
    afterwards = follow(ayla, f"{path}/stream", after=seq, chat_after=40, **CHAT)
    ayla.post(f"{path}/chat", {"text": "Güzel oyundu"})
    assert said(afterwards, 1) == ["Güzel oyundu"]


def test_a_friend_request_and_its_answer_reach_the_account_s_stream(server, follow):
    ayla, baran = Guest(server.url), Guest(server.url)
    ids = [guest.get("/me")["id"] for guest in (ayla, baran)]
    streams = [follow(guest, "/me/stream") for guest in (ayla, baran)]
    ayla.send("PUT", f"/me/friends/{ids[1]}"), baran.send("PUT", f"/me/friends/{ids[0]}")
    notices = [list(islice(stream, 2))[1]["data"] for stream in streams]
    assert [(each["type"], each["from"]["id"]) for each in notices] == [
        ("friend_accepted", ids[1]),
        ("friend_request", ids[0]),
    ]
