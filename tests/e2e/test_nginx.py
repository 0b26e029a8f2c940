"""The deploying page's nginx samples, changed only in their ports and paths."""

import os
import re
import resource
import shutil
import socket
import ssl
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from okeyserver.local.address import free_port
from tests.e2e.certificates import certificate_for
from tests.e2e.guest import Guest
from tests.e2e.stack import CHECKOUT, Stack, eventually

NGINX = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin")
pytestmark = pytest.mark.skipif(not (NGINX and shutil.which("openssl")), reason="nginx or openssl is not installed")

PAGE = (CHECKOUT / "docs/deploying.md").read_text()
# Debian's 768 connections hold 383 streams, and systemd's 1,024 open files about 500.
STREAMS = 600


def configuration(folder, ports, upstream):
    limits, site = re.findall(r"```nginx\n(.*?)```", PAGE, re.DOTALL)
    site = re.sub(r"listen (\d+)", lambda port: f"listen 127.0.0.1:{ports[port[1]]}", site)
    site = re.sub("/etc/okey|/var/log/nginx", str(folder), site).replace("http://127.0.0.1:8000", upstream)
    spools = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "scgi", "uwsgi"))
    # Like Debian's own file, this one has logs that take whatever the site's do not.
    return f"daemon off; pid pid; error_log error.log; {limits} http {{ access_log access.log; {spools}\n{site} }}"


def few_files():
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))


@pytest.fixture(scope="module")
def site():
    with ExitStack() as cleanup:
        settings = {"OKEY_HTTPS": "on", "OKEY_PROXIES": "1", "OKEY_ALLOWED_HOSTS": "okey.example"}
        stack = cleanup.enter_context(Stack(env=settings))
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(dir="/tmp")))
        folder.chmod(0o755)
        tls = ssl.create_default_context(cafile=certificate_for("IP:127.0.0.1", folder)[0])
        ports = {"80": free_port("127.0.0.1", 0), "443": free_port("127.0.0.1", 0)}
        (folder / "nginx.conf").write_text(configuration(folder, ports, stack.url))
        command = [NGINX, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
        nginx = cleanup.enter_context(subprocess.Popen(command, preexec_fn=few_files))
        cleanup.callback(nginx.terminate)
        eventually(lambda: (folder / "pid").exists(), what="nginx")

        options = {"verify": tls, "headers": {"Host": "okey.example"}, "trust_env": False, "timeout": 30}
        client = cleanup.enter_context(httpx.Client(base_url=f"https://127.0.0.1:{ports['443']}/api/v1", **options))
        guest = Guest(stack.url, client.post("/auth/guest").json()["token"])
        client.headers["Authorization"], guest.http = f"Bearer {guest.token}", client
        game = guest.new_game()
        secrets = {"ticket": guest.post("/auth/stream-ticket")["ticket"], "code": guest.view(game)["code"]}
        stream = f"/games/{game}/stream?{httpx.QueryParams(secrets)}"
        yield SimpleNamespace(
            stack=stack, folder=folder, tls=tls, ports=ports, guest=guest, game=game, secrets=secrets, stream=stream
        )


def test_every_stream_gets_each_move_as_it_happens(site):
    seq = site.guest.view(site.game)["seq"]
    request = f"GET /api/v1{site.stream} HTTP/1.1\r\nHost: okey.example\r\nLast-Event-ID: {seq}\r\n\r\n"
    with ExitStack() as cleanup:
        streams = []
        for _ in range(STREAMS):
            plain = socket.create_connection(("127.0.0.1", site.ports["443"]), timeout=30)
            plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            connection = cleanup.enter_context(site.tls.wrap_socket(plain, server_hostname="127.0.0.1"))
            connection.sendall(request.encode())
            streams.append(cleanup.enter_context(connection.makefile("rb")))
            assert streams[-1].readline() == b"HTTP/1.1 200 OK\r\n", f"stream {len(streams)}"
        site.guest.move(site.game)
        assert all(b"id: %d\n" % (seq + 1) in stream for stream in streams)


def test_plain_http_is_redirected_and_hsts_is_what_the_page_says(site):
    redirect = site.guest.http.get(f"http://127.0.0.1:{site.ports['80']}/play/abc")
    assert (redirect.status_code, redirect.headers["Location"]) == (301, "https://okey.example/play/abc")
    assert f"`Strict-Transport-Security: {site.guest.http.get('/server').headers['Strict-Transport-Security']}`" in PAGE


def test_no_ticket_or_code_reaches_a_log_whatever_goes_wrong(site):
    referer = {"Referer": f"https://okey.example{site.stream}"}

    def status(method, url=site.stream, **options):
        with site.guest.http.stream(method, url, **{"headers": referer} | options) as response:
            return response.status_code

    assert status("GET") == 200
    assert status("GET", f"http://127.0.0.1:{site.ports['80']}/api/v1{site.stream}") == 301
    assert status("GET", headers={"Cookie": "x" * 20_000}) == 400
    assert status("POST", content=b"x" * 33 * 2**20) == 413
    site.stack.switch_off("web-1")
    assert status("GET") == 502

    def logs():
        return "".join(log.read_text() for log in site.folder.glob("*.log"))

    eventually(lambda: '/stream" 502 502' in logs(), what="the access log")
    assert not [secret for secret in site.secrets.values() if secret in logs()]
