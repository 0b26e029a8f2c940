"""The queues alone, in front of work that the test finishes by hand."""

import asyncio
from types import SimpleNamespace

import pytest

from okeyserver.http import lanes
from okeyserver.http.lanes import Lane, Limits, TurnedAway
from okeyserver.http.visits import Answer, Visit
from okeyserver.infra import health


class Desk:
    """A lane whose clock the test moves."""

    def __init__(self, **limits):
        self.now, self.started, self.tasks = 0.0, {}, {}
        self.lane = Lane(Limits(**{"threads": 1, "patience": 1, "deadline": 4} | limits), self._start)

    def _start(self, visit):
        return self.started.setdefault(visit.scope["name"], asyncio.get_running_loop().create_future())

    async def send(self, *names, game=None, hung_up=False):
        """A name's first letter is its client."""

        async def ask(name):
            scope = {"method": "POST", "name": name, "okey.hung_up": lambda: hung_up}
            visit = Visit(scope, SimpleNamespace(kwargs={"game": game}), name[0])
            try:
                with self.lane.admitting(visit.client):
                    return (await self.lane.run(visit)).status
            except TurnedAway as refusal:
                return refusal.why

        self.tasks |= {name: asyncio.create_task(ask(name)) for name in names}
        await self.settle()

    async def finish_latest(self):
        [*self.started.values()][-1].set_result(Answer(200, []))
        await self.settle()

    async def wait(self, seconds):
        self.now += seconds
        self.lane._tick()
        await self.settle()

    async def settle(self):
        for _ in range(5):
            await asyncio.sleep(0)

    @property
    def answers(self):
        return {name: task.result() for name, task in self.tasks.items() if task.done()}


@pytest.fixture
def play(monkeypatch):
    def run(scenario, **limits):
        desk = Desk(**limits)
        monkeypatch.setattr(lanes, "time", SimpleNamespace(monotonic=lambda: desk.now))
        asyncio.run(scenario(desk))

    return run


def test_clients_take_turns_however_many_requests_one_has_sent(play):
    async def scenario(desk):
        await desk.send("a1", "a2", "a3", "a4", "b1", "c1", "b2")
        for _ in range(6):
            await desk.finish_latest()
        assert list(desk.started) == ["a1", "a2", "b1", "c1", "a3", "b2", "a4"]

    play(scenario)


def test_what_waits_too_long_is_never_run_and_only_a_flood_is_blamed_on_its_client(play):
    async def scenario(desk):
        await desk.send("x1", "b1", *(f"a{number}" for number in range(20)))
        await desk.wait(0.9)
        assert (desk.answers, desk.lane.longest_wait()) == ({}, 0.9)
        await desk.wait(0.2)
        assert (desk.answers["b1"], desk.answers["a0"], len(desk.answers)) == ("busy", "too_many", 21)
        await desk.finish_latest()
        assert (list(desk.started), desk.lane.longest_wait()) == (["x1"], 0)

    play(scenario)


def test_while_a_flood_goes_on_its_excess_is_refused_at_once(play):
    async def scenario(desk):
        await desk.send(*(f"a{number}" for number in range(20)))
        await desk.wait(1.1)
        await desk.send(*(f"a{number}" for number in range(20, 40)), *(f"b{number}" for number in range(20)))
        assert len(desk.answers) == 19 + 20 - (lanes.FAIR_SHARE - 1)

    play(scenario)


def test_a_full_queue_refuses_at_once(play):
    async def scenario(desk):
        await desk.send("a1", "a2", "a3", "b1", "b2", "c1", "d1", "e1")
        assert desk.answers == {"a3": "too_many", "b2": "busy", "e1": "busy"}

    play(scenario, per_client=2, waiting=4)


def test_the_request_of_a_client_that_has_hung_up_is_dropped(play):
    async def scenario(desk):
        await desk.send("a1")
        await desk.send("b1", hung_up=True)
        await desk.finish_latest()
        assert (list(desk.started), desk.answers["b1"]) == (["a1"], "hung_up")

    play(scenario)


def test_a_stuck_game_takes_one_thread_and_keeps_not_even_its_own_players_from_other_games(play):
    async def scenario(desk):
        await desk.send("a1", "b1", "c1", game="stuck")
        await desk.send("b2", "a2", game="other")
        assert list(desk.started) == ["a1"]
        await desk.wait(0.1)
        await desk.finish_latest()
        assert list(desk.started) == ["a1", "b2", "a2"]

    play(scenario, spare_threads=2)


@pytest.mark.parametrize(("frozen", "seconds"), [(False, 30.1), (True, 3.1)])
def test_a_request_that_does_not_return_is_given_up_on_but_keeps_its_thread(play, monkeypatch, frozen, seconds):
    async def scenario(desk):
        await desk.send("a1")
        await desk.wait(seconds - 0.2)
        assert desk.answers == {}
        await desk.wait(0.2)
        await desk.send("b1")
        assert (desk.answers, list(desk.started)) == ({"a1": "too_slow"}, ["a1"])
        await desk.finish_latest()
        assert list(desk.started) == ["a1", "b1"]

    monkeypatch.setattr(health, "database", SimpleNamespace(frozen=frozen))
    play(scenario, deadline=30)


CROWD = [f"{chr(0x100 + number)}1" for number in range(400)]


def test_one_clients_slow_requests_do_not_get_a_burst_of_others_refused(play):
    async def scenario(desk):
        await desk.send("a1", "a2", "a3")
        await desk.wait(0.5)
        await desk.send(*CROWD)
        assert desk.answers == {}

    play(scenario)


def test_a_crowd_that_lasts_is_the_servers_fault_except_toward_a_client_that_floods(play):
    async def scenario(desk):
        await desk.send(*(f"a{number}" for number in range(20)), "b1", *CROWD)
        await desk.wait(0.5)
        refusals = [desk.lane.refusal_at_door(Visit({"method": "POST"}, None, client)) for client in "abc"]
        assert [(each.why, each.our_fault) for each in refusals] == [
            ("too_many", False),
            ("busy", True),
            ("busy", True),
        ]

    play(scenario)
