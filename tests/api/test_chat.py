"""Chat and phrases: who may say what, who hears it, and for how long it is kept."""

from datetime import timedelta
from functools import partial

import pytest
from django.db import transaction
from django.utils import timezone

from games.api import chat
from games.chat import following, messages
from games.chat.phrases import PHRASES
from games.models import Message, Receipt
from games.store.changes import changing
from okeyserver.infra import chores
from tests.api.test_blocks import block, unblock
from tests.api.test_hosting import OPEN
from tests.api.test_merging import merge
from tests.client import Client, at_once, ok, refused


def private_game(ayla, baran):
    """It is in play, with Ayla in seat 0 and Baran in seat 1."""
    game = ayla.new_game(seats=["me", f"player:{baran.id}", "bot:easy", "bot:easy"])
    ok(baran.post(f"/games/{game}/join"))
    return game


@pytest.fixture
def game(ayla, baran):
    return private_game(ayla, baran)


def say(client, game, text=None, **body):
    return client.post(f"/games/{game}/chat", body or {"text": text})


def heard(client, game, **query):
    said = ok(client.get(f"/games/{game}/chat", **query))["results"]
    return [message.get("text") or message["phrase"] for message in said]


def test_the_seats_talk_and_the_game_knows_nothing_of_it(ayla, baran, game):
    seq = ayla.view(game)["seq"]
    first, second = ok(say(ayla, game, "Merhaba"), 201), ok(say(baran, game, phrase=" Good_Luck"), 201)
    assert (first["id"], first["seat"], first["player"]["id"], first["text"]) == (1, 0, ayla.id, "Merhaba")
    assert (second["id"], second["seat"], second["phrase"]) == (2, 1, "good_luck")
    assert ("phrase" in first, "text" in second) == (False, False)
    assert ok(baran.get(f"/games/{game}/chat")) == {"results": [first, second], "next": None}
    assert heard(ayla, game, after=1) == ["good_luck"]
    assert "after=1" in ok(ayla.get(f"/games/{game}/chat", limit=1))["next"]
    refused(ayla.get(f"/games/{game}/chat", after=3), 409, "stale")
    refused(ayla.get(f"/games/{game}/stream", chat_after=3, **{"with": "chat"}), 409, "stale")
    assert ayla.view(game)["seq"] == seq
    ok(Client.staff().post(f"/admin/games/{game}/end"))
    assert b"Merhaba" not in ayla.get(f"/games/{game}/export").content


@pytest.mark.parametrize(
    ("chosen", "mode", "text", "phrase"),
    [
        ({}, "text", 201, 201),
        ({"visibility": "public"}, "phrases", 403, 201),
        ({"visibility": "public", "chat": "text"}, "text", 201, 201),
        ({"chat": "phrases"}, "phrases", 403, 201),
        ({"chat": "off"}, "off", 403, 403),
    ],
)
def test_the_table_s_setting_decides_what_can_be_said_and_a_rematch_keeps_it(ayla, chosen, mode, text, phrase):
    game = ayla.new_game(**chosen)
    assert ayla.view(game)["chat"] == mode
    assert (say(ayla, game, "Selam").status_code, say(ayla, game, phrase="hello").status_code) == (text, phrase)
    ok(ayla.post(f"/games/{game}/abandon"))
    assert ok(ayla.post(f"/games/{game}/rematch"), 201)["chat"] == mode


def test_strangers_from_matchmaking_have_only_phrases(ayla):
    game = ok(ayla.post("/matchmaking", {"bots_after_seconds": 0}), 201)["game"]
    assert refused(say(ayla, game, "Selam"), 403, "forbidden")["facts"] == {"why": "phrases"}


def test_every_phrase_is_in_both_languages(nobody):
    phrases = ok(nobody.get("/phrases"))["results"]
    assert [phrase["id"] for phrase in phrases] == list(PHRASES)
    assert len({phrase[language] for phrase in phrases for language in ("en", "tr")}) == 2 * len(PHRASES)


def test_text_stays_as_it_was_typed_but_for_its_ends(ayla, game):
    kept = ["<b>İyi</b> & 'şanslar' %s {0} \\", "bir\n\ndata: iki", "👨‍👩‍👧 ❤️", "ğ" * 300, "🀄" * 300]
    for text in [*kept, " \tsatır\r\nsonu\r\n"]:
        ok(say(ayla, game, text), 201)
    assert heard(ayla, game) == [*kept, "satır\nsonu"]


def test_a_bad_message_is_refused_by_its_cause_and_stores_nothing(ayla, game):
    bad = [
        ({"text": "a" * 301}, "300"),
        ({"text": ""}, "empty"),
        ({"text": " \u3164\u200b\n"}, "empty"),
        ({"text": "\x1b[2J"}, "control"),
        ({"phrase": "Bol şans!"}, "GET /phrases"),
        ({"text": "Selam", "phrase": "hello"}, "either"),
        ({"text": None}, "either"),
    ]
    for body, cause in bad:
        assert cause in refused(ayla.post(f"/games/{game}/chat", body), 400, "invalid")["detail"]
    assert ok(say(ayla, game, "Selam"), 201)["id"] == 1


def test_a_repeat_says_it_once_and_its_receipt_holds_no_words(ayla, game):
    send = partial(ayla.send, "POST", f"/games/{game}/chat", headers={"Idempotency-Key": "k"})
    assert ok(send({"text": "Selam"}), 201) == ok(send({"text": "Selam"}), 201)
    refused(send({"text": "Başka"}), 409, "key_reused")
    assert (heard(ayla, game), bytes(Receipt.objects.get().body)) == (["Selam"], b"1")


def test_messages_have_a_rate(ayla, baran, game, quotas):
    for _ in range(chat.MESSAGES.limit):
        ok(say(ayla, game, phrase="hurry"), 201)
    assert refused(say(ayla, game, phrase="hurry"), 429, "rate_limited")["facts"]["name"] == "messages"
    ok(say(baran, game, phrase="one_moment"), 201)


def test_whoever_loses_their_seat_loses_the_chat(ayla, baran):
    game = ayla.new_game(seats=OPEN, visibility="public")
    ok(say(ayla, game, phrase="hello"), 201), ok(baran.post(f"/games/{game}/join"))
    assert heard(baran, game) == ["hello"]
    ok(ayla.post(f"/games/{game}/kick", {"seat": 1}))
    refused(baran.get(f"/games/{game}/chat"), 403, "not_seated")
    refused(say(baran, game, phrase="oh_no"), 403, "not_seated")


def test_a_blocked_player_is_not_heard_and_cannot_tell(ayla, baran, game):
    ok(say(baran, game, "önce"), 201)
    block(ayla, baran)
    ok(say(baran, game, "sonra"), 201), ok(say(ayla, game, "selam"), 201)
    assert (heard(ayla, game), heard(baran, game)) == (["selam"], ["önce", "sonra", "selam"])
    unblock(ayla, baran)
    assert heard(ayla, game) == heard(baran, game)


def test_a_muted_player_plays_and_listens_until_the_mute_is_lifted(ayla, baran, game):
    staff = Client.staff()
    ok(staff.post(f"/admin/players/{baran.id}/mute", {"reason": "Insults"}))
    refused(say(baran, game, "Selam"), 403, "muted"), refused(say(baran, game, phrase="hello"), 403, "muted")
    ok(say(ayla, game, "Selam"), 201)
    assert (heard(baran, game), ok(baran.get("/me"))["muted"]) == (["Selam"], True)
    ok(staff.post(f"/admin/players/{baran.id}/unmute"))
    ok(say(baran, game, "Selam"), 201)
    audit = ok(staff.get("/admin/audit", target=baran.id))["results"]
    assert [(entry["action"], entry["reason"]) for entry in audit] == [("unmute", ""), ("mute", "Insults")]


def test_chat_closes_ten_minutes_after_the_game_and_goes_after_30_days(ayla, game, time_machine):
    end = ok(Client.staff().post(f"/admin/games/{game}/end")) and timezone.now()
    stream = partial(ayla.get, f"/games/{game}/stream", after=ayla.view(game)["seq"])
    time_machine.move_to(end + timedelta(minutes=9))
    ok(say(ayla, game, phrase="good_game"), 201)
    assert (stream().status_code, stream(**{"with": "chat"}).status_code) == (204, 200)
    time_machine.move_to(end + timedelta(minutes=11))
    refused(say(ayla, game, phrase="again"), 409, "game_over")
    assert stream(**{"with": "chat"}).status_code == 204
    time_machine.move_to(end + timedelta(days=30))
    messages.forget_old()
    assert heard(ayla, game) == ["good_game"]
    time_machine.move_to(end + timedelta(days=30, minutes=10))
    assert heard(ayla, game) == []
    messages.forget_old()
    assert not Message.objects.exists()
    assert messages.forget_old in [chore.work for chore in chores.CHORES]


def test_a_guest_s_messages_and_mute_follow_them_and_go_with_the_account(ayla, baran, game):
    cem = Client.registered("cem")
    ok(say(ayla, game, "benim"), 201), ok(say(baran, game, "onun"), 201)
    ok(Client.staff().post(f"/admin/players/{ayla.id}/mute"))
    merge(ayla)
    assert ok(baran.get(f"/games/{game}/chat"))["results"][0]["player"]["id"] == cem.id
    refused(say(cem, game, "Selam"), 403, "muted")
    ok(cem.delete("/me"), 204)
    assert [message.text for message in Message.objects.all()] == ["onun"]


def test_a_stream_s_read_steps_over_erased_messages_a_batch_at_a_time(ayla, baran, game, monkeypatch):
    monkeypatch.setattr(following, "BATCH", 2)
    for client in (ayla, baran, ayla, ayla, baran):
        ok(say(client, game, "Selam"), 201)
    ok(baran.delete("/me"), 204)
    batches = [following.READER.batch(game, after) for after in (0, 3, 4)]
    assert [(len(batch.events), batch.through) for batch in batches] == [(2, 3), (1, 5), (0, 5)]


def test_talk_does_not_wait_for_a_move_and_is_numbered_without_a_gap(transactional_db, ayla, baran, game):
    with transaction.atomic(), changing(game):
        answers = at_once([partial(say, client, game, "Selam") for client in (ayla, baran) * 3])
    assert sorted(ok(answer, 201)["id"] for answer in answers) == [1, 2, 3, 4, 5, 6]


def test_nothing_said_while_an_account_is_deleted_outlives_it(transactional_db, ayla, game):
    answers = at_once([partial(ayla.delete, "/me"), *[partial(say, ayla, game, "Selam")] * 4])
    assert {answer.status_code for answer in answers} <= {201, 204, 401}
    assert not Message.objects.exists()
