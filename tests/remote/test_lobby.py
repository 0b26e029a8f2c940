"""Which games the runner plays, against the real routes. No game is played here."""

from concurrent.futures import Future

import msgspec
import pytest
from okeyclient import Problem

from bots.remote import lobby as lobbies
from bots.remote import queueing
from bots.remote.lobby import Lobby
from bots.remote.plan import Plan
from bots.remote.seat import GaveUp
from bots.remote.trouble import Fatal
from games.engine.options import VARIANTS
from games.models import Ticket
from games.tables import allowances, snapshots
from players.models import Player
from tests.client import Client, ok


class Run:
    """A lobby that has heard its snapshot. `playing` has the outcome of each game that it started."""

    def __init__(self, library, **plan):
        self.program, self.playing = library.player, {}
        self.lobby = Lobby(library, Plan("easy", **{"variants": VARIANTS} | plan), None, self._start)
        _, snapshot = snapshots.opening(Player.objects.get(pk=self.program.id), None)
        self.lobby.hear(msgspec.to_builtins(snapshot))

    def _start(self, seat):
        assert seat.game.id not in self.playing
        return self.playing.setdefault(seat.game.id, Future())

    def invite(self, host, last="bot:easy", **settings):
        game = invite(host, self.program, last, **settings)
        self.lobby.hear({"type": "invited", "game": game})
        return game

    def end(self, game):
        self.playing[game].set_result(True)
        self.lobby.tend()


def invite(host, program, last="bot:easy", **settings):
    return host.new_game(seats=["me", f"player:{program.id}", "bot:easy", last], **settings)


def answer(host, game):
    seat = host.view(game)["seats"][1]
    return "away" if seat["away"] else "sits" if seat["player"] else "none" if seat["reserved_for"] else "declined"


def test_it_accepts_what_it_plays_and_declines_the_rest(library, ayla, said):
    run = Run(library, variants=["classic"])
    games = [run.invite(ayla), run.invite(ayla, variant="101")]
    assert [answer(ayla, game) for game in games] == ["sits", "declined"]
    assert list(run.playing) == games[:1]
    assert said("Declined an invitation to 101 from Ayla (guest): the bot does not play 101.")
    for type in ("invited", "game_started"):
        run.lobby.hear({"type": type, "game": games[0]})
    assert len(said("Playing unrated classic in seat 1, with Ayla (guest), the server's easy bot")) == 1


def test_strangers_get_only_so_many_tables_and_none_gets_them_all(library, ayla, baran):
    run, cem = Run(library, most_invited=3), Client.guest()
    hosts = [ayla, ayla, ayla, baran, cem]
    assert [answer(host, run.invite(host)) for host in hosts] == ["sits", "sits", "declined", "sits", "declined"]
    run.end(next(iter(run.playing)))
    assert answer(cem, run.invite(cem)) == "sits"


def test_named_hosts_alone_are_accepted(library, ayla, baran):
    run = Run(library, hosts={ayla.id}, most_invited=2)
    assert [answer(host, run.invite(host)) for host in (baran, ayla, ayla)] == ["declined", "sits", "sits"]


def test_a_flood_is_left_unanswered_and_a_welcome_invitation_still_is_not(library, ayla, said, monkeypatch):
    monkeypatch.setattr(lobbies, "DECLINES_AN_HOUR", 2)
    run = Run(library, variants=["classic"])
    assert [answer(ayla, run.invite(ayla, variant="101")) for _ in range(4)] == ["declined"] * 2 + ["none"] * 2
    assert len(said()) == 3
    assert answer(ayla, run.invite(ayla)) == "sits"


def test_idle_tables_do_not_hold_its_places(library, ayla, baran, monkeypatch):
    run, cem = Run(library, most_invited=2), Client.guest()
    unstarted, stalled = run.invite(ayla, "open"), run.invite(baran, turn_seconds=None)
    monkeypatch.setattr(lobbies, "IDLE_SECONDS", -1)
    run.lobby.tend()
    assert (ayla.view(unstarted)["seats"][1]["player"], answer(baran, stalled)) == (None, "sits")
    assert [answer(host, run.invite(host)) for host in (ayla, cem)] == ["sits", "sits"]
    assert answer(baran, stalled) == "away"
    assert len(Run(library, most_invited=2).playing) == 2


def test_a_table_that_removes_it_or_is_called_off_frees_its_place(library, ayla):
    run = Run(library, most_invited=1)
    game = run.invite(ayla, "open")
    ok(ayla.post(f"/games/{game}/kick", {"seat": 1}))
    run.lobby.hear({"type": "removed", "game": game})
    game = run.invite(ayla, "open")
    assert answer(ayla, game) == "sits"
    ok(ayla.delete(f"/games/{game}"), 204)
    for type in ("game_ended", "invited"):
        run.lobby.hear({"type": type, "game": game})
    assert (answer(ayla, run.invite(ayla)), run.lobby.played) == ("sits", 0)


def test_a_restart_takes_up_games_and_invitations_and_leaves_what_it_cannot_play(library, program, ayla):
    games = [invite(ayla, program, variant=variant) for variant in ("classic", "101", "classic")]
    for game in games[:2]:
        ok(program.post(f"/games/{game}/join"))
    assert set(Run(library, variants=["classic"]).playing) == {games[0], games[2]}
    assert [answer(ayla, game) for game in games] == ["sits", "away", "sits"]


def test_rules_that_the_function_failed_at_are_declined_from_then_on(library, ayla):
    run = Run(library)
    game = run.invite(ayla, variant="101")
    run.playing[game].set_exception(GaveUp("it failed"))
    run.lobby.tend()
    games = [game, run.invite(ayla, variant="101"), run.invite(ayla)]
    assert ([answer(ayla, game) for game in games], run.lobby.played) == (["away", "declined", "sits"], 0)


def test_it_queues_for_as_many_games_as_it_is_to_play(library, ayla):
    run = Run(library, ticket={"bots_after_seconds": 0}, most_queued=2, games=3)
    for _ in range(3):
        run.lobby.tend()
    assert len(run.playing) == 2
    run.end(next(iter(run.playing)))
    assert answer(ayla, run.invite(ayla)) == "declined"
    for game in list(run.playing)[1:]:
        assert not run.lobby.done
        run.end(game)
    assert (run.lobby.done, len(run.playing)) == (True, 3)


def test_a_function_that_cannot_play_its_queues_games_ends_the_run(library):
    run = Run(library, ticket={"bots_after_seconds": 0})
    run.lobby.tend()
    next(iter(run.playing.values())).set_exception(GaveUp("it failed"))
    with pytest.raises(Fatal, match="cannot play the games that it queues for"):
        run.lobby.tend()


def test_its_ticket_is_renewed_and_replaced_when_it_is_gone(library, said, monkeypatch):
    monkeypatch.setattr(queueing, "RENEW_SECONDS", 0)
    run = Run(library, ticket={"rated": True})
    run.lobby.tend()
    first = Ticket.objects.get().lapses_at
    run.lobby.tend()
    assert Ticket.objects.get().lapses_at > first
    Ticket.objects.all().delete()
    for _ in range(2):
        run.lobby.tend()
    assert (Ticket.objects.get().rated, len(said("Queued for rated classic"))) == (True, 2)


def test_the_servers_own_limit_is_waited_out(library, ayla, said, quotas, monkeypatch):
    monkeypatch.setattr(allowances, "MAX_UNFINISHED", 1)
    library.player.new_game(seats=["me", "open", "open", "open"])
    run = Run(library, ticket={"rated": True})
    for _ in range(2):
        run.lobby.tend()
    assert len(said("Cannot queue: You have 1 unfinished games")) == 1
    assert answer(ayla, run.invite(ayla)) == "declined"


def test_stopping_leaves_no_ticket_and_nobody_waiting(library, ayla):
    run = Run(library, ticket={"rated": True})
    unstarted, unclocked, clocked = run.invite(ayla, "open"), run.invite(ayla, turn_seconds=None), run.invite(ayla)

    def lose_the_answer(method, path):
        if method == "POST":
            ok(library.player.post(path, {"rated": True}), 201)
            raise Problem({"code": "offline"})

    library.spoil = lose_the_answer
    with pytest.raises(Problem):
        run.lobby.tend()
    library.spoil = lambda *_: None
    run.lobby.part()
    assert not Ticket.objects.exists()
    assert ayla.view(unstarted)["seats"][1]["player"] is None
    assert [answer(ayla, game) for game in (unclocked, clocked)] == ["away", "sits"]
