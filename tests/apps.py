"""Somebody's app: it goes through OAuth as a client would, and its receiver takes webhooks on this machine."""

import json
import secrets
import ssl
from base64 import urlsafe_b64encode
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

import django.test

from tests.client import Client, ok

HOME = "https://app.example/back"
NEW_APP = {"name": "Çay Ocağı", "redirect_uris": [HOME]}
VERIFIER = secrets.token_urlsafe(40)
CHALLENGE = urlsafe_b64encode(sha256(VERIFIER.encode()).digest()).decode().rstrip("=")


def query_of(address):
    return dict(parse_qsl(urlsplit(address).query))


def post_form(path, form, **extra):
    body = form if isinstance(form, str) else urlencode({name: value for name, value in form.items() if value})
    client = django.test.Client(enforce_csrf_checks=True)
    return client.post(path, body, "application/x-www-form-urlencoded", **extra)


class TheirApp:
    def __init__(self, owner=None, **fields):
        self.owner = owner or Client.registered(f"maker{secrets.token_hex(3)}")
        made = ok(self.owner.post("/apps", NEW_APP | fields), 201)
        self.id, self.secret = made["client_id"], made["webhook_secret"]

    def request(self, **changes):
        """The query for /oauth/authorize. None leaves a parameter out."""
        given = {"response_type": "code", "client_id": self.id, "redirect_uri": HOME, "scope": "play", "state": "ş &"}
        given |= {"code_challenge": CHALLENGE, "code_challenge_method": "S256", **changes}
        return urlencode({name: value for name, value in given.items() if value is not None})

    def code(self, player, **changes):
        return query_of(ok(player.post("/consent", {"request": self.request(**changes)}))["redirect_url"])["code"]

    def exchange(self, code, **changes):
        form = {"grant_type": "authorization_code", "client_id": self.id, "redirect_uri": HOME, "code": code}
        return post_form("/oauth/token", form | {"code_verifier": VERIFIER, **changes})

    def refresh(self, user, **changes):
        form = {"grant_type": "refresh_token", "client_id": self.id, "refresh_token": user.refresh_token}
        return post_form("/oauth/token", form | changes)

    def sign_in(self, player, scope="play"):
        return acting_for(player, self.exchange(self.code(player, scope=scope)))

    def change(self, **fields):
        return self.owner.send("PATCH", f"/apps/{self.id}", fields)

    def view(self):
        return next(app for app in ok(self.owner.get("/apps"))["results"] if app["client_id"] == self.id)


def acting_for(player, answer):
    """A client with the tokens in that answer."""
    tokens = ok(answer)
    user = Client({"token": tokens["access_token"], "player": {"id": player.id}})
    user.refresh_token, user.scope = tokens["refresh_token"], tokens["scope"]
    return user


class Received(NamedTuple):
    path: str
    headers: dict[str, str]
    body: bytes

    @property
    def message(self):
        return json.loads(self.body)


class Receiver:
    """It answers with `status`. While that is None, it sends a header that never ends."""

    def __init__(self, certificate=None):
        self.status, self.received, self._closed = 204, [], Event()
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body, status = self.rfile.read(int(self.headers["Content-Length"] or 0)), receiver.status
                receiver.received.append(Received(self.path, dict(self.headers), body))
                self.wfile.write(b"HTTP/1.0 %d Said\r\nLocation: /elsewhere" % (status or 200))
                while status is None and not receiver._closed.wait(0.05):
                    self.wfile.write(b"e")
                self.wfile.write(b"\r\n\r\n")

            def do_GET(self):
                receiver.received.append(Received(self.path, dict(self.headers), b""))
                self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/plain\r\n\r\nBack at the app")

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(*certificate)
            self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
            self.url = f"https://localhost:{self._server.server_port}"

    def __enter__(self):
        Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._closed.set()
        self._server.shutdown()
        self._server.server_close()

    def types(self):
        return [each.message["type"] for each in self.received]
