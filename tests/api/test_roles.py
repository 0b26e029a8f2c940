"""Every route, called by every kind of caller."""

import json

import django.test
import pytest
from django.db import transaction

from players.models import Player
from tests.apps import NEW_APP, TheirApp
from tests.client import PASSWORD, Client, ok
from tests.e2e.stack import CHECKOUT

ROLES = ("nobody", "outsider", "spectator", "seated", "banned", "staff")
LOGIN = {"username": "admin", "password": PASSWORD}
REPORTED = "reportedplayer01"
PROOF = {"password": PASSWORD}
EMAIL = {"email": "ayla@example.com"}
DRAW = {"type": "draw", "source": "pile"}
HAND = {"tiles": "Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8 Y9 Y10 Y11 Y12 Y13 B1", "indicator": "R5"}

# All three games are private, and the spectator holds their watch codes. In {playing} it is the seated player's turn.
# fmt: off
TABLE = {
    #                                                  nobody outsider spectator seated banned staff
    "POST /auth/guest":                                (201, 201, 201, 201, 201, 201),
    "POST /auth/login":                                (200, 200, 200, 200, 200, 200, LOGIN),
    "POST /auth/register":                             (201, 201, 201, 201, 403, 403, LOGIN | {"username": "new"}),
    "POST /auth/recover":                              (401, 401, 401, 401, 401, 401, LOGIN | {"code": "wrong"}),
    "POST /auth/forgot":                               (204, 204, 204, 204, 204, 204, EMAIL),
    "POST /auth/reset":                                (400, 400, 400, 400, 400, 400, {"token": "wrong"} | PROOF),
    "POST /auth/confirm-email":                        (400, 400, 400, 400, 400, 400, {"token": "wrong"}),
    "POST /auth/logout":                               (401, 204, 204, 204, 403, 204),
    "POST /auth/stream-ticket":                        (401, 200, 200, 200, 403, 200),
    "GET /me":                                         (401, 200, 200, 200, 403, 200),
    "PATCH /me":                                       (401, 200, 200, 200, 403, 200),
    "DELETE /me":                                      (401, 204, 204, 204, 403, 204),
    "POST /me/password":                               (401, 403, 403, 403, 403, 204,
                                                        {"current_password": PASSWORD, "new_password": PASSWORD}),
    "GET /me/recovery":                                (401, 200, 200, 200, 403, 200),
    "POST /me/recovery-code":                          (401, 403, 403, 403, 403, 200, PROOF),
    "PUT /me/email":                                   (401, 403, 403, 403, 403, 200, EMAIL | PROOF),
    "DELETE /me/email":                                (401, 204, 204, 204, 403, 204),
    "GET /me/stream":                                  (401, 200, 200, 200, 403, 200),
    "GET /me/tokens":                                  (401, 200, 200, 200, 403, 200),
    "DELETE /me/tokens":                               (401, 204, 204, 204, 403, 204),
    "DELETE /me/tokens/{token_id}":                    (401, 404, 404, 204, 403, 404),
    "POST /me/tokens":                                 (401, 201, 201, 201, 403, 201, {"name": "Bot", "scopes": []}),
    "GET /me/apps":                                    (401, 200, 200, 200, 403, 200),
    "DELETE /me/apps/{client_id}":                     (401, 404, 404, 204, 403, 404),
    "GET /consent":                                    (400, 400, 400, 400, 403, 400),
    "POST /consent":                                   (401, 400, 400, 400, 403, 400),
    "GET /apps":                                       (401, 200, 200, 200, 403, 200),
    "POST /apps":                                      (401, 403, 403, 403, 403, 201, NEW_APP),
    "PATCH /apps/{client_id}":                         (401, 404, 404, 404, 403, 200),
    "DELETE /apps/{client_id}":                        (401, 404, 404, 404, 403, 204),
    "POST /apps/{client_id}/webhook-secret":           (401, 404, 404, 404, 403, 200),
    "GET /me/friends":                                 (401, 200, 200, 200, 403, 200),
    "PUT /me/friends/{player_id}":                     (401, 200, 200, 403, 403, 200),
    "DELETE /me/friends/{player_id}":                  (401, 204, 204, 204, 403, 204),
    "GET /me/blocks":                                  (401, 200, 200, 200, 403, 200),
    "PUT /me/blocks/{player_id}":                      (401, 200, 200, 403, 403, 200),
    "DELETE /me/blocks/{player_id}":                   (401, 204, 204, 204, 403, 204),
    "GET /players":                                    (400, 400, 400, 400, 403, 400),
    "GET /players/{player_id}":                        (200, 200, 200, 200, 403, 200),
    "GET /players/{player_id}/stats":                  (200, 200, 200, 200, 403, 200),
    "GET /players/{player_id}/ratings":                (200, 200, 200, 200, 403, 200),
    "GET /leaderboard":                                (200, 200, 200, 200, 403, 200),
    "GET /stats":                                      (200, 200, 200, 200, 403, 200),
    "GET /variants":                                   (200, 200, 200, 200, 403, 200),
    "GET /server":                                     (200, 200, 200, 200, 200, 200),
    "GET /limits":                                     (200, 200, 200, 200, 403, 200),
    "POST /analysis/hand":                             (200, 200, 200, 200, 403, 200, HAND),
    "POST /matchmaking":                               (401, 201, 201, 201, 403, 201),
    "GET /matchmaking":                                (401, 404, 404, 404, 403, 404),
    "DELETE /matchmaking":                             (401, 204, 204, 204, 403, 204),
    "GET /games":                                      (200, 200, 200, 200, 403, 200),
    "POST /games":                                     (401, 201, 201, 201, 403, 201),
    "GET /games/export":                               (200, 200, 200, 200, 403, 200),
    "POST /games/import":                              (401, 422, 422, 422, 403, 422, b"not a record"),
    "POST /games/join":                                (401, 404, 404, 404, 403, 404, {"code": "AAAAAAAA"}),
    "POST /games/{waiting}/join":                      (401, 404, 403, 200, 403, 403),
    "POST /games/{waiting}/start":                     (401, 404, 403, 200, 403, 403),
    "POST /games/{waiting}/kick":                      (401, 404, 403, 200, 403, 403, {"seat": 1}),
    "POST /games/{waiting}/invite":                    (401, 404, 403, 200, 403, 403, {"player": "user:admin"}),
    "DELETE /games/{waiting}":                         (401, 404, 403, 204, 403, 403),
    "GET /games/{playing}":                            (404, 404, 200, 200, 403, 200),
    "GET /games/{playing}/events":                     (404, 404, 200, 200, 403, 200),
    "GET /games/{playing}/stream":                     (404, 404, 200, 200, 403, 200),
    "GET /games/{playing}/hint":                       (401, 404, 403, 200, 403, 403),
    "POST /games/{playing}/moves":                     (401, 404, 403, 200, 403, 403, DRAW),
    "PUT /games/{playing}/rack":                       (401, 404, 403, 409, 403, 403, {"rack": [None] * 30}),
    "POST /games/{playing}/rack/sort":                 (401, 404, 403, 200, 403, 403, {"by": "runs"}),
    "POST /games/{playing}/leave":                     (401, 404, 403, 200, 403, 403),
    "POST /games/{playing}/resume":                    (401, 404, 403, 200, 403, 403),
    "POST /games/{playing}/abandon":                   (401, 404, 403, 200, 403, 403),
    "POST /games/{playing}/pause":                     (401, 404, 403, 200, 403, 403),
    "DELETE /games/{playing}/pause":                   (401, 404, 403, 200, 403, 403),
    "GET /games/{playing}/rounds":                     (404, 404, 200, 200, 403, 200),
    "GET /games/{playing}/rounds/{number}":            (404, 404, 409, 409, 403, 409),
    "GET /games/{playing}/rounds/{number}/distances":  (404, 404, 409, 409, 403, 409),
    "GET /games/{playing}/rounds/{number}/review":     (401, 404, 409, 409, 403, 409),
    "GET /games/{playing}/export":                     (404, 404, 409, 409, 403, 409),
    "GET /games/{ended}/rounds/{number}":              (404, 404, 200, 200, 403, 200),
    "GET /games/{ended}/rounds/{number}/distances":    (404, 404, 200, 200, 403, 200),
    "GET /games/{ended}/rounds/{number}/review":       (401, 404, 202, 202, 403, 202),
    "GET /games/{ended}/export":                       (404, 404, 200, 200, 403, 200),
    "POST /games/{ended}/rematch":                     (401, 404, 403, 201, 403, 403),
    "GET /games/{playing}/chat":                       (401, 404, 403, 200, 403, 403),
    "POST /games/{playing}/chat":                      (401, 404, 403, 201, 403, 403, {"text": "Selam"}),
    "GET /phrases":                                    (200, 200, 200, 200, 403, 200),
    "POST /reports":                                   (401, 201, 201, 201, 403, 201,
                                                        {"player": REPORTED, "reason": "name"}),
    "GET /admin/reports":                              (401, 403, 403, 403, 403, 200),
    "POST /admin/reports/{report_id}/close":           (401, 403, 403, 403, 403, 200),
    "POST /admin/players/{player_id}/mute":            (401, 403, 403, 403, 403, 200),
    "POST /admin/players/{player_id}/unmute":          (401, 403, 403, 403, 403, 200),
    "GET /tournaments":                                (200, 200, 200, 200, 403, 200),
    "POST /tournaments":                               (401, 201, 201, 201, 403, 201, {"name": "Club night"}),
    "GET /tournaments/{tournament_id}":                (404, 404, 200, 200, 403, 200),
    "PATCH /tournaments/{tournament_id}":              (401, 404, 403, 200, 403, 403),
    "DELETE /tournaments/{tournament_id}":             (401, 404, 403, 204, 403, 403),
    "POST /tournaments/{tournament_id}/join":          (401, 404, 200, 200, 403, 403),
    "POST /tournaments/{tournament_id}/withdraw":      (401, 404, 200, 200, 403, 200),
    "POST /tournaments/{tournament_id}/decline":       (401, 404, 204, 204, 403, 204, {"player": "me"}),
    "POST /tournaments/{tournament_id}/start":         (401, 404, 403, 409, 403, 403),
    "POST /tournaments/{tournament_id}/advance":       (401, 404, 403, 409, 403, 403),
    "POST /tournaments/{tournament_id}/remove":        (401, 404, 403, 200, 403, 403, {"player": "me"}),
    "GET /tournaments/{tournament_id}/qr.svg":         (404, 404, 200, 200, 403, 200),
    "GET /tournaments/{tournament_id}/standings":      (404, 404, 200, 200, 403, 200),
    "GET /tournaments/{tournament_id}/standings.csv":  (404, 404, 200, 200, 403, 200),
    "GET /tournaments/{tournament_id}/stream":         (404, 404, 200, 200, 403, 200),
    "POST /admin/tournaments/{tournament_id}/cancel":  (401, 403, 403, 403, 403, 200),
    "GET /admin/overview":                             (401, 403, 403, 403, 403, 200),
    "GET /admin/audit":                                (401, 403, 403, 403, 403, 200),
    "POST /admin/games/{playing}/nudge":               (401, 403, 403, 403, 403, 200),
    "POST /admin/games/{playing}/end":                 (401, 403, 403, 403, 403, 200),
    "POST /admin/players/{player_id}/ban":             (401, 403, 403, 403, 403, 200),
    "POST /admin/players/{player_id}/unban":           (401, 403, 403, 403, 403, 200),
    "POST /admin/players/{player_id}/rename":          (401, 403, 403, 403, 403, 200, {"name": "Other"}),
}
# fmt: on
# Two more roles get another's answers, but for those listed. The seated player has blocked the first, who holds the
# join codes. The second is the seated player, once muted.
AS_ANOTHER = {
    "blocked": ("spectator", {"POST /tournaments/{tournament_id}/join": 403}),
    "muted": ("seated", {"POST /games/{playing}/chat": 403}),
}


@pytest.fixture
def callers(db, settings):
    settings.OKEY_EMAIL_URL = "smtp://127.0.0.1"
    callers = dict(zip(ROLES, [Client(), *(Client.guest() for _ in range(4)), Client.staff()], strict=True))
    Player.objects.filter(pk=callers["banned"].id).update(banned=True)
    return callers


def test_each_role_gets_the_answer_in_the_table(callers):
    seated = callers["seated"]
    games = {
        "waiting": seated.new_game(seats=["me", "bot:easy", "open", "open"]),
        "playing": seated.new_game(variant="casual"),
        "ended": seated.new_game(rules={"turn_limit": 1, "max_rounds": 1}),
    }
    seated.play_turn(games["ended"])
    tournament = ok(seated.post("/tournaments", {"name": "Private"}), 201)
    views = {name: seated.view(game) for name, game in games.items()}
    token_id = ok(seated.get("/me/tokens"))["results"][0]["id"]
    report_id = ok(seated.post("/reports", {"player": Player.objects.create(id=REPORTED).id, "reason": "other"}), 201)[
        "id"
    ]
    callers |= {"blocked": Client.guest(), "muted": seated}
    ok(seated.send("PUT", f"/me/blocks/{callers['blocked'].id}"))
    app = TheirApp(callers["staff"])
    app.sign_in(seated)

    def status(route, role, body=None):
        method, template = route.split()
        path = template.format(
            **games,
            number=1,
            player_id=seated.id,
            token_id=token_id,
            report_id=report_id,
            tournament_id=tournament["id"],
            client_id=app.id,
        )
        view = next((view for name, view in views.items() if template.startswith(f"/games/{{{name}}}")), {})
        code = view.get({"spectator": "watch_code", "blocked": "code"}.get(role))
        if template.startswith("/tournaments/") and role in ("spectator", "blocked"):
            code = tournament["code"]
        with transaction.atomic():
            if role == "muted":
                Player.objects.filter(pk=seated.id).update(muted=True)
            answer = callers[role].send(method, path, body, **({"code": code} if code else {}))
            transaction.set_rollback(True)
        return answer.status_code

    answers = {route: tuple(status(route, role, *row[6:]) for role in ROLES) for route, row in TABLE.items()}
    assert answers == {route: row[:6] for route, row in TABLE.items()}
    for role, (like, but) in AS_ANOTHER.items():
        expected = {route: row[ROLES.index(like)] for route, row in TABLE.items()} | but
        assert {route: status(route, role, *row[6:]) for route, row in TABLE.items()} == expected, role


def test_the_table_has_every_route():
    paths = json.loads((CHECKOUT / "docs" / "openapi.json").read_text())["paths"]
    published = {f"{method.upper()} {path.removeprefix('/api/v1')}" for path in paths for method in paths[path]}
    ids = {
        name: f"{{{name}}}" for name in ("client_id", "number", "player_id", "report_id", "token_id", "tournament_id")
    }
    assert {
        route.format(**ids, **dict.fromkeys(("waiting", "playing", "ended"), "{game_id}")) for route in TABLE
    } == published


def test_the_routes_outside_the_api(callers, settings):
    settings.OKEY_METRICS_TOKEN = "for-prometheus"

    def statuses(path):
        tokens = [*(callers[role].token for role in ROLES), "for-prometheus"]
        headers = [{"Authorization": f"Bearer {token}"} if token else {} for token in tokens]
        return [django.test.Client().get(path, headers=each).status_code for each in headers]

    assert statuses("/metrics") == [401, 403, 403, 403, 403, 200, 200]
    assert statuses("/admin/") == [302] * 7
    for path in ("/healthz", "/api/docs", "/"):
        assert statuses(path) == [200] * 7
    # No worker serves these tests' queue.
    assert statuses("/readyz") == [503] * 7
