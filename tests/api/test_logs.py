import json
import logging

from okeyserver import logs
from tests.client import Client, refused


def test_a_request_and_its_failure_are_logged_under_one_id_and_without_secrets(ayla, caplog, monkeypatch):
    def broken(_):
        raise ZeroDivisionError

    monkeypatch.setattr("games.tables.codes.JoinCode.objects.filter", lambda code: broken(code))
    lines = []
    monkeypatch.setattr(logs.STDERR, "write", lines.append)
    caplog.handler.setFormatter(logs.logging_config("INFO")["formatters"]["json"]["()"]())
    caller = Client({"token": ayla.token, "player": {"id": ayla.id}}, raise_request_exception=False)
    with caplog.at_level(logging.INFO):
        response = caller.post("/games/join", {"code": "K" * 8}, _="query")

    refused(response, 500, "server_error")
    logged = caplog.text + b"".join(lines).decode()
    failure, request = (json.loads(line) for line in logged.splitlines())
    assert failure["request_id"] == request["request_id"] == response["X-Request-Id"]
    assert (request["path"], request["status"]) == ("/api/v1/games/join", 500)
    assert "ZeroDivisionError" in failure["exception"]
    assert not [secret for secret in (ayla.token, "K" * 8, "_=query") if secret in logged]


def test_a_request_has_no_line_where_only_warnings_are_logged(ayla, caplog, monkeypatch):
    lines = []
    monkeypatch.setattr(logs.STDERR, "write", lines.append)
    with caplog.at_level(logging.WARNING):
        assert ayla.get("/me").status_code == 200
    assert lines == []
