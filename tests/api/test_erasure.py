"""A deleted account leaves nothing of its owner in the database."""

import os
import subprocess
from importlib import import_module

import msgspec
import pytest
from django.db import DatabaseError, connection, transaction
from psycopg.conninfo import make_conninfo

from games.models import Receipt, StaffAction
from okeyserver.local import programs
from players.models import Block, FriendWish
from players.names import username_key
from players.oauth.models import Grant
from players.recovery.emails import digest_of
from tests.apps import HOME, TheirApp
from tests.client import PASSWORD, QUICK, Client, ok
from tests.mail import give_address


def dump():
    """All that `pg_dump` finds in the tests' database. It sees only what is committed."""
    address = make_conninfo(os.environ["DATABASE_URL"], dbname=connection.settings_dict["NAME"])
    folder = programs.postgres_folder(connection.pg_version // 10_000, holding="pg_dump")
    return subprocess.check_output([folder / "pg_dump", "--data-only", "--encoding=UTF8", address], text=True)


def found(texts):
    """Those that the dump holds, as text or in a column of bytes."""
    whole = dump()
    return {text for text in texts if text in whole or text.encode().hex() in whole}


def once(client, path, body=None):
    return client.send("POST", path, body, {"Idempotency-Key": path})


@pytest.mark.slow
def test_a_dump_holds_nothing_of_a_deleted_account(transactional_db, mail):
    staff, other = Client.staff(), Client.guest("Baran")
    leaver, as_guest = Client.registered("Zümrüt_K", device="Mor telefon"), Client.guest("Konuk Zümrüt")
    table = ok(once(as_guest, "/games", {"seats": ["me", f"player:{other.id}", "open", "open"]}), 201)["id"]
    ok(other.post(f"/games/{table}/join"))
    ok(as_guest.post(f"/games/{table}/chat", {"text": "Ben Zümrüt"}), 201)
    ok(other.post("/reports", {"player": as_guest.id, "reason": "name", "game": table}), 201)
    ok(staff.post(f"/admin/players/{as_guest.id}/unban", {"reason": "Konuk Zümrüt asked"}))
    ok(once(as_guest, "/tournaments", {"name": "Zümrüt Konuk Kupası"}), 201)
    ok(as_guest.post("/auth/login", {"username": "Zümrüt_K", "password": PASSWORD, "merge": True}))
    ok(staff.post(f"/admin/players/{leaver.id}/rename", {"name": "Yakut Hanım", "reason": "Was Zümrüt_K"}))

    short = QUICK | {"rules": {"turn_limit": 1, "max_rounds": 1}}
    game = ok(once(leaver, "/games", short | {"seats": ["me", f"player:{other.id}", "bot:easy", "bot:easy"]}), 201)
    ok(other.post(f"/games/{game['id']}/join"))
    hand = leaver.view(game["id"])["you"]["hand"]
    ok(once(leaver, f"/games/{game['id']}/moves", {"type": "discard", "tile": hand[0]}))
    ok(once(leaver, f"/games/{game['id']}/rematch"), 201)
    first = ok(once(other, f"/games/{game['id']}/rematch"))
    declined = other.new_game(seats=["me", "user:Zümrüt_K", "open", "open"])
    ok(leaver.post(f"/games/{declined}/leave"))
    ok(once(leaver, "/matchmaking"), 201)
    ok(once(leaver, f"/games/{game['id']}/chat", {"text": "Çaylar Zümrüt'ten"}), 201)
    ok(leaver.send("PUT", f"/me/friends/{other.id}")), ok(leaver.send("PUT", f"/me/blocks/{staff.id}"))
    for one, about, text in ((other, leaver, "Zümrüt taş çaldı"), (leaver, other, "Zümrüt'e kaba davrandı")):
        ok(one.post("/reports", {"player": about.id, "reason": "abuse", "game": game["id"], "text": text}), 201)

    give_address(leaver, "zumrut@example.com", mail)
    ok(leaver.send("PUT", "/me/email", {"email": "yakut@example.com", "password": PASSWORD}))
    ok(Client().post("/auth/forgot", {"email": "zumrut@example.com"}), 204)

    app = TheirApp(leaver, name="Zümrüt Okey", redirect_uris=[HOME, "https://zebercet.example/"])
    app.sign_in(other), TheirApp().sign_in(leaver)
    ok(leaver.post("/me/tokens", {"name": "Zümrüt'ün botu", "scopes": ["play"]}), 201)

    for organiser, name in ((leaver, "Zümrüt Kupası"), (other, "Mahalle Kupası")):
        cup = ok(once(organiser, "/tournaments", {"name": name, "visibility": "public"}), 201)["id"]
        for entrant in (leaver, other, Client.guest("Cem"), Client.guest("Deniz")):
            ok(once(entrant, f"/tournaments/{cup}/join"))
        ok(organiser.post(f"/tournaments/{cup}/start"))

    personal = {"Zümrüt", username_key("Zümrüt_K"), "zu\u0308rnru\u0308t", "Yakut Hanım", "Mor telefon"}
    personal |= {each for name in ("zumrut", "yakut") for each in (f"{name}@", digest_of(f"{name}@example.com"))}
    personal |= {"zebercet", app.secret}
    assert found(personal) == personal
    assert ok(once(other, f"/games/{game['id']}/rematch")) == first
    ok(leaver.delete("/me"), 204)
    assert found(personal | {"Baran", "Mahalle"}) == {"Baran", "Mahalle"}
    assert [model for model in (FriendWish, Block, Grant) if model.objects.exists()] == []
    again = ok(once(other, f"/games/{game['id']}/rematch"))
    assert [seat["player"]["name"] for seat in again["seats"][:2]] == ["Deleted player", "Baran"]
    assert [entry["action"] for entry in ok(staff.get("/admin/audit"))["results"]] == ["rename", "unban"]


def test_the_migration_takes_the_names_out_of_a_released_receipt(db):
    player = Client.guest('Ayla \\"ş')
    answer = ok(once(player, "/games"), 201)
    del answer["seats"][0]["player"]["username"], answer["seats"][0]["player"]["guest"]
    Receipt.objects.update(body=msgspec.json.encode(answer))
    connection.cursor().execute(import_module("games.migrations.0008_erasable_names").BLANK_RECEIPTS)
    assert b"Ayla" not in bytes(Receipt.objects.get().body)
    assert ok(once(player, "/games"), 201) == answer


def test_only_an_entry_about_a_deleted_account_can_be_blanked_and_nothing_else_in_it(ayla, baran):
    staff = Client.staff()
    for player in (ayla, baran):
        ok(staff.post(f"/admin/players/{player.id}/unban", {"reason": "A mistake"}))
    ok(ayla.delete("/me"), 204)
    for player, change in ((baran, {"reason": ""}), (ayla, {"reason": "Other"}), (ayla, {"action": "ban"})):
        with pytest.raises(DatabaseError), transaction.atomic():
            StaffAction.objects.filter(target=player.id).update(**change)
    assert [entry["reason"] for entry in ok(staff.get("/admin/audit"))["results"]] == ["A mistake", ""]
