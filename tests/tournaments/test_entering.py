"""Who may see and enter a tournament, partners, and accounts that come and go."""

import csv
from io import StringIO

import pytest

from games.tournaments import entries
from tests.client import PASSWORD, Client, ok, refused
from tests.played import manage
from tests.tournaments.club import Club, notices, run_jobs

pytestmark = pytest.mark.django_db


def listed(client, **query):
    return [each["id"] for each in ok(client.get("/tournaments", **query))["results"]]


def entered(club):
    return {each["id"]: (each["state"], each["partner"]) for each in club.view()["entrants"]}


def asked_as_seen_by(client, club):
    asked = [each["asked"] for each in ok(client.get(club.path))["entrants"]]
    assert [each["asked"] for each in ok(client.get(f"{club.path}/standings"))["results"]] == asked
    return asked


def test_a_private_one_needs_its_code_which_also_opens_its_games(ayla, baran, nobody):
    private, public = Club(4).start(), Club(1, visibility="public")
    typed, game = f" {private.code[:4]}-{private.code[4:].lower()}", private.tables()[0]["game"]
    assert (listed(ayla), listed(nobody, code=typed), listed(nobody, code="AAAAAAAA")) == (
        [public.id],
        [private.id],
        [],
    )
    refused(ayla.post(f"{private.path}/join"), 404, "not_found")
    assert (ayla.get(f"/games/{game}").status_code, nobody.view(game, code=typed)["code"]) == (404, None)
    for _ in range(2):
        assert ok(ayla.post(f"{private.path}/join", {"code": typed}))["entrant_count"] == 5
    assert (listed(ayla), listed(ayla, player="me"), listed(baran, player=ayla.id)) == (
        [public.id, private.id],
        [private.id],
        [],
    )
    assert listed(ayla, status="playing") == [private.id]
    assert ayla.view(game)["you"] is None
    assert ok(nobody.get(public.path))["code"] is None
    for scope, status in (("play", 200), ("tournaments", 200), ("social", 404)):
        assert private.organiser.scoped(scope).get(f"{private.path}/standings").status_code == status


@pytest.mark.slow
def test_withdrawing_and_removal(ayla, monkeypatch):
    club = Club(6)
    early, leaver, removed, *_ = club.players
    for _ in range(2):
        ok(early.post(f"{club.path}/withdraw", code=club.code))
    assert early.id not in entered(club)
    club.start()
    ok(leaver.post(f"{club.path}/withdraw"))
    for _ in range(2):
        ok(club.order("remove", {"player": removed.id}))
    refused(club.order("remove", {"player": ayla.id}), 400, "invalid")
    assert [each["why"] for each in notices(removed, "entry_ended")] == ["removed"]
    assert refused(club.join(removed), 403, "forbidden")["facts"] == {"why": "banned"}
    view = leaver.view(club.table_of(leaver)["game"])
    assert view["seats"][view["you"]["seat"]]["away"]
    club.play_stage()
    assert [table["players"].count(None) for table in club.tables()] == [1]
    ok(club.join(leaver))
    monkeypatch.setattr(entries, "MAX_ENTRANTS", 5)
    refused(club.join(ayla), 409, "tournament_full")
    standings = club.play_out().standings()
    assert [(standings[each.id]["played"], standings[each.id]["state"]) for each in (leaver, removed)] == [
        (2, "entered"),
        (1, "removed"),
    ]


def test_it_finishes_when_nobody_is_left_to_play_against():
    club = Club(4).start()
    for client in club.players[1:]:
        ok(client.post(f"{club.path}/withdraw"))
    assert (club.play_out().view()["status"], club.view()["stage"]) == ("finished", 1)


@pytest.mark.slow
def test_pairs_agree_enter_together_and_stay_together(ayla, baran):
    club = Club(0, variant="partnership", stages=2)
    asked, open_to_any, picker, one, other, odd = Client.registered("Işıl"), *(Client.guest() for _ in range(5))
    refused(club.join(ayla, partner="me"), 400, "invalid")
    refused(Club(0).join(ayla, partner=baran.id), 400, "invalid")
    for _ in range(2):
        ok(club.join(ayla, partner="user:ışıl"))
    assert entered(club) == {ayla.id: ("unpaired", None)}
    assert [each["from"].id for each in notices(asked, "partner_wanted")] == [ayla.id]
    ok(club.join(baran, partner=ayla.id))
    ok(asked.post(f"{club.path}/join"))
    ok(club.join(open_to_any)), ok(club.join(picker, partner=open_to_any.id))
    refused(club.join(one, partner=picker.id), 400, "invalid")
    refused(club.join(picker, partner=baran.id), 400, "invalid")
    ok(club.join(one)), ok(club.join(other)), ok(club.join(odd))
    club.start()
    pairs = {frozenset((a.id, b.id)) for a, b in ((ayla, asked), (open_to_any, picker), (one, other))}

    def seated():
        return {frozenset(table["players"][side::2]) for table in club.tables() for side in (0, 1)} - {
            frozenset([None])
        }

    assert seated() == pairs
    assert [entered(club)[each.id] for each in (baran, odd)] == [("unpaired", None)] * 2
    ok(one.post(f"{club.path}/withdraw"))
    assert [each["why"] for each in notices(other, "entry_ended")] == ["partner_left"]
    ok(club.join(other))
    club.play_stage()
    assert seated() == pairs - {frozenset((one.id, other.id))}


@pytest.mark.slow
def test_blocks_keep_players_from_a_table_a_partner_and_an_organiser():
    blocker, blocked, barred = (Client.registered(name) for name in ("blocker", "blocked", "barred"))
    ok(blocker.send("PUT", f"/me/blocks/{blocked.id}"))
    club = Club([blocker, blocked, *(Client.guest() for _ in range(6))], system="mixer")
    ok(club.organiser.send("PUT", f"/me/blocks/{barred.id}"))
    assert refused(club.join(barred), 403, "forbidden")["facts"] == {"why": "banned"}
    assert not [t for t in club.start().play_out().view()["tables"] if {blocker.id, blocked.id} <= set(t["players"])]
    teams = Club(0, variant="partnership")
    ok(teams.join(blocked, partner=blocker.id))
    assert (notices(blocker, "partner_wanted"), blocker.get(teams.path).status_code) == ([], 404)
    ok(teams.join(blocker))
    assert {state for state, _ in entered(teams).values()} == {"unpaired"}


@pytest.mark.parametrize("block_first", [True, False])
def test_a_blocked_players_request_shows_to_all_but_the_blocker(ayla, baran, nobody, block_first):
    club = Club(0, variant="partnership", visibility="public")
    steps = [lambda: ayla.send("PUT", f"/me/blocks/{baran.id}"), lambda: club.join(baran, partner=ayla.id)]
    for step in steps if block_first else reversed(steps):
        ok(step())
    assert [asked_as_seen_by(each, club) for each in (ayla, baran, nobody)] == [[None], [ayla.id], [ayla.id]]
    ok(club.join(ayla))
    assert set(entered(club).values()) == {("unpaired", None)}


def test_a_block_withdraws_the_blockers_own_request(ayla, baran):
    club = Club(0, variant="partnership")
    ok(club.join(ayla, partner=baran.id))
    ok(ayla.send("PUT", f"/me/blocks/{baran.id}"))
    assert (asked_as_seen_by(ayla, club), listed(baran, player="me")) == ([None], [])


def test_a_block_between_the_last_two_who_came_leaves_nobody_without_a_partner():
    club = Club([Client.guest(), Client.guest(), *map(Client.registered, ("one", "other"))], variant="partnership")
    first, second, one, other = club.players
    for blocked in (first, second, other):
        ok(one.send("PUT", f"/me/blocks/{blocked.id}"))
    assert refused(club.order("start"), 409, "too_few_entrants")["facts"] == {"needed": 4, "ready": 2}
    for blocked in (first, second):
        ok(one.delete(f"/me/blocks/{blocked.id}"), 204)
    partners = {player: partner for player, (_, partner) in entered(club.start()).items()}
    assert (partners[one.id], partners[other.id], club.view()["stage"]) == (first.id, second.id, 1)


def test_whoever_is_asked_to_be_a_partner_can_decline_and_still_agree_later(ayla, baran):
    club = Club(0, variant="partnership")
    ok(club.join(ayla, partner=baran.id))
    assert listed(baran, player="me") == [club.id]
    ok(baran.post(f"{club.path}/withdraw"))
    ok(club.join(ayla, partner=baran.id))
    assert (listed(baran, player="me"), len(notices(baran, "partner_wanted"))) == ([], 1)
    ok(club.join(baran, partner=ayla.id))
    assert entered(club)[ayla.id] == ("entered", baran.id)


def test_declining_one_request_leaves_the_others_and_ones_own_entry(ayla, baran):
    club, other, wanted = Club(0, variant="partnership"), Client.guest(), Client.guest()
    for client, partner in ((ayla, wanted), (baran, ayla), (other, ayla)):
        ok(club.join(client, partner=partner.id))
    for _ in range(2):
        ok(ayla.post(f"{club.path}/decline", {"player": baran.id}), 204)
    assert asked_as_seen_by(ayla, club) == [wanted.id, None, ayla.id]
    assert asked_as_seen_by(baran, club) == [wanted.id, ayla.id, ayla.id]
    ok(club.join(ayla))
    assert entered(club)[ayla.id] == ("entered", other.id)


def test_repeating_a_declined_request_makes_no_pair(ayla, baran):
    club = Club(0, variant="partnership")
    ok(club.join(baran, partner=ayla.id))
    ok(ayla.post(f"{club.path}/decline", {"player": baran.id}), 204)
    ok(club.join(ayla))
    ok(club.join(baran, partner=ayla.id))
    assert set(entered(club).values()) == {("unpaired", None)}


@pytest.mark.slow
def test_a_guest_takes_their_entry_and_their_tournament_to_their_account():
    account, club = Client.registered("ayla"), Club(4, stages=2).start()
    guest = club.players[0]
    club.play_stage()
    for merged in (guest, club.organiser):
        ok(merged.post("/auth/login", {"username": "ayla", "password": PASSWORD, "merge": True}))
    club.organiser = account
    run_jobs()
    assert account.view(club.table_of(account)["game"])["you"] is not None
    line = club.play_out().standings()[account.id]
    assert (line["played"], line["forfeits"], club.view()["organiser"]["id"]) == (2, [], account.id)
    manage("rebuild", "--check")


@pytest.mark.slow
def test_it_outlives_its_entrants_and_its_organiser(nobody):
    waiting, running = Club(1, visibility="public"), Club(5, visibility="public", auto_advance=False).start()
    deleted, banned, *_ = running.players
    running.play_stage()
    ok(Client.staff().post(f"/admin/players/{banned.id}/ban"))
    for client in (deleted, waiting.organiser, running.organiser):
        ok(client.delete("/me"), 204)
    run_jobs()
    waiting.organiser = running.organiser = nobody
    assert (waiting.view()["status"], running.view()["name"]) == ("cancelled", "Tournament")
    assert sorted(line["played"] for line in running.play_out().standings().values()) == [1, 1, 3, 3, 3]


def test_the_sheet_keeps_turkish_letters_and_takes_no_name_for_a_formula():
    names = ["Işıl Çağrı", "=1+1", 'a;=2+2,"b"', "@SUM(1)"]
    entrants = [Client.registered("isil"), *map(Client.guest, names[1:])]
    ok(entrants[0].send("PATCH", "/me", {"name": names[0]}))
    club = Club(entrants, stages=1).start().play_out()
    answer = club.organiser.get(f"{club.path}/standings.csv")
    assert (answer["Content-Type"], answer.content[:3]) == ("text/csv", b"\xef\xbb\xbf")
    head, *rows = csv.reader(StringIO(answer.content.decode("utf-8-sig")))
    assert head == ["rank", "name", "points", "score", "played", "stage 1", "username", "id"]
    assert [row[-2] for row in rows] == ["isil", "", "", ""]
    assert [row[1:3] for row in rows] == [[name, "1.5"] for name in (names[0], "'=1+1", 'a;\'=2+2,"b"', "'@SUM(1)")]
    turkish = club.organiser.get(f"{club.path}/standings.csv", separator="semicolon").content.decode("utf-8-sig")
    assert turkish.splitlines()[1].startswith("1;Işıl Çağrı;1,5;0;1;1,5;")
