"""Nobody can be invisible, or pass for another player or for the staff."""

from hashlib import sha256
from importlib import import_module

import django.test
import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from players.lookalikes import is_reserved, looks_of, prototypes
from players.models import Player
from players.names import BadName, clean_name, full_name, username_key
from tests.client import PASSWORD, Client, at_once, ok, refused

CYRILLIC_AYLA = "\u0410\u0443l\u0430"
HIDDEN = "\u3164\u115f\u1160\uffa0\u2800\u200b\u200c\u200d\u2060\u00ad\u034f\ufe0f\u180e\u17b4\u202e\ue000\U000e0041"


def register(username, client=None):
    return (client or Client()).post("/auth/register", {"username": username, "password": PASSWORD})


@pytest.mark.parametrize("hidden", HIDDEN, ids=ascii)
def test_a_name_holds_nothing_invisible(hidden):
    for name in (hidden, f"Ayla{hidden}", f"Ay{hidden}la", f"7{hidden}"):
        with pytest.raises(BadName, match=f"U\\+{ord(hidden):04X}"):
            clean_name(name)


@pytest.mark.parametrize("name", ["\u0301", "Ayla \u0301", "A" + "\u0336" * 5])
def test_a_name_has_no_stray_marks(name):
    with pytest.raises(BadName, match="accent"):
        clean_name(name)


@pytest.mark.parametrize(
    "name",
    ["İĞÜŞÖÇ ığüşöç", "Ayla ❤️", "👩🏽\u200d🍳", "🏳️\u200d🌈", "1️⃣", "🇹🇷", "علی\u200cرضا", "ශ්\u200dරී", "Nguyễn", "민준"],
)
def test_real_names_and_emoji_are_kept(name):
    assert clean_name(name) == name
    assert full_name(name, None) == f"{name} (guest)"


def test_a_pasted_name_loses_its_line_end():
    assert clean_name("\tAyla  K\r\n") == "Ayla K"


@pytest.mark.slow
def test_every_way_of_giving_a_name_keeps_to_the_rules(ayla, nobody):
    staff = Client.staff()
    for name, cause in (("Ayla\u3164", "U+3164"), ("Admin", "staff")):
        answers = [
            nobody.post("/auth/guest", {"name": name}),
            ayla.send("PATCH", "/me", {"name": name}),
            staff.post(f"/admin/players/{ayla.id}/rename", {"name": name}),
        ]
        assert all(cause in refused(answer, 400, "invalid")["errors"]["name"][0] for answer in answers)
    assert "U+3164" in refused(register("Ayla\u3164"), 400, "invalid")["errors"]["username"][0]
    assert "staff" in refused(register("Yonetici_1", ayla), 409, "username_taken")["detail"]
    assert ok(staff.send("PATCH", "/me", {"name": "Moderator"}))["name"] == "Moderator"


def test_a_devices_label_shows_what_it_hides(db):
    player = Client.registered("ayla", device="\u3164Phone\u202e")
    assert ok(player.get("/me/tokens"))["results"][0]["device"] == "□Phone□"


@pytest.mark.parametrize(
    "name",
    [
        *("Admin", "ADMİN", "admın", "Adm1n", "AdmIn", "\u0410dmin", "adrnin", "a.d.m.i.n", "admin42", "𝐀𝐝𝐦𝐢𝐧"),
        *("OkeyAdmin", "the_staff", "[Yönetici] Ayla", "YONETICI", "Moderatör", "Okey", "deleted  player"),
        *("okeyadmin", "SYSADMIN", "okeydestek", "Site yöneticisi", "Oyun Yönetimi", "admins", "supportteam"),
    ],
)
def test_names_like_the_staffs_are_reserved(name):
    assert is_reserved(name)


@pytest.mark.parametrize("name", ["Badminton", "Okeyci", "Okey Ustası", "Mustafa", "Modern", "Stafford", "42", "🙂"])
def test_names_that_only_contain_such_a_word_are_free(name):
    assert not is_reserved(name)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *(("Ayla", other) for other in (CYRILLIC_AYLA, "AyIa", "ay1a", "\u0391\u03a5L\u0391", "Ayla\u1160")),
        ("Işıl", "lşıl"),
        ("Işıl", "Ișıl"),
        ("Oya", "0ya"),
        ("Emre", "Ernre"),
        ("EMRE", "E\u041cRE"),
        ("Çağla", "Çaǧla"),
    ],
)
def test_these_look_alike(one, other):
    assert looks_of(one) & looks_of(other)


def test_turkish_names_that_differ_can_all_be_registered(db):
    for username in ("Aslı", "Asil", "Gül", "Gul", "Şen", "Sen", "Çan", "Can", "Ilgın", "İlkin", "Doğan", "Dogan"):
        assert ok(register(username), 201)["player"]["username"] == username


def test_a_look_alike_is_refused_until_its_model_is_deleted(ayla):
    first = Client.registered("Ayla")
    for client in (None, ayla):
        assert "looks too much like" in refused(register(CYRILLIC_AYLA, client), 409, "username_taken")["detail"]
    with pytest.raises(CommandError, match="looks too much like"):
        call_command("createsuperuser", "--no-input", "--username=AyIa")
    ok(first.delete("/me"), 204)
    ok(register(CYRILLIC_AYLA, ayla), 201)


def test_of_racing_look_alikes_one_is_registered(transactional_db):
    answers = at_once([lambda name=name: register(name) for name in ("Ayla", CYRILLIC_AYLA, "AyIa", "Ay1a")])
    assert sorted(answer.status_code for answer in answers) == [201, 409, 409, 409]


def test_accounts_from_before_these_rules_sign_in_and_each_protects_its_look(nobody):
    usernames = ("Ayla", CYRILLIC_AYLA, "Ayla\u1160", "admin")
    for username in usernames:
        player = Player(name=username, username=username, username_key=username_key(username))
        player.set_password(PASSWORD)
        player.save()
    import_module("players.migrations.0004_username_looks").note_looks(apps, None)
    answers = [ok(nobody.post("/auth/login", {"username": each, "password": PASSWORD})) for each in usernames]
    assert tuple(answer["player"]["username"] for answer in answers) == usernames
    ok(Client(answers[3]).send("PATCH", "/me", {"name": "admin"}))
    ok(Client(answers[0]).delete("/me"), 204)
    refused(register("Ayla"), 409, "username_taken")
    assert str(Player.objects.get(username="Ayla\u1160")) == "Ayla□"


def test_the_table_of_confusables_is_the_one_that_the_stored_looks_were_made_with():
    digest = sha256(ascii(sorted(prototypes().items())).encode()).hexdigest()
    assert digest[:16] == "8e13f1a92f386cbc", "Add a migration that fills UsernameLook again."


def test_three_players_with_one_name_can_be_told_apart(ayla):
    real, other, staff = Client.registered("Ayla"), Client.registered("baran"), Client.staff()
    ok(other.send("PATCH", "/me", {"name": "Ayla"}))
    game = ayla.new_game(seats=["me", "user:Ayla", "user:baran", "bot:easy"])
    for player in (real, other):
        ok(player.post(f"/games/{game}/join"))
    for shown in (ayla.view(game), ok(ayla.get("/games", player="me"))["results"][0]):
        players = [seat["player"] for seat in shown["seats"][:3]]
        assert [(each["username"], each["guest"]) for each in players] == [
            (None, True),
            ("Ayla", False),
            ("baran", False),
        ]
    ok(staff.post(f"/admin/games/{game}/nudge"))
    browser = django.test.Client()
    browser.force_login(Player.objects.get(pk=staff.id))
    for path in ("", "games/game/", f"games/game/{game}/change/", "players/player/", "games/staffaction/"):
        page = browser.get(f"/admin/{path}").text
        assert "Ayla (guest)" in page, path
        assert "Ayla (@baran)" in page, path
