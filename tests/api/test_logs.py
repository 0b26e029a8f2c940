import json
import logging

from okeyserver.logs import logging_config
from tests.client import Client, refused


def test_a_request_and_its_failure_are_logged_under_one_id_and_without_secrets(ayla, caplog, monkeypatch):
    def broken(_):
        raise ZeroDivisionError

    monkeypatch.setattr("games.tables.codes.JoinCode.objects.filter", lambda code: broken(code))
    caplog.handler.setFormatter(logging_config("INFO")["formatters"]["json"]["()"]())
    caller = Client({"token": ayla.token, "player": {"id": ayla.id}}, raise_request_exception=False)
    with caplog.at_level(logging.INFO):
        response = caller.post("/games/join", {"code": "K" * 8}, _="query")

    refused(response, 500, "server_error")
    failure, request = (json.loads(line) for line in caplog.text.splitlines())
    assert failure["request_id"] == request["request_id"] == response["X-Request-Id"]
    assert (request["path"], request["status"]) == ("/api/v1/games/join", 500)
    assert "ZeroDivisionError" in failure["exception"]
    assert not [secret for secret in (ayla.token, "K" * 8, "_=query") if secret in caplog.text]
