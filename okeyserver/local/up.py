"""`okeyserver up`: the whole server, until it is told to stop."""

import shlex
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

from okeyserver.local import MANAGE, PROGRAM, address, python_environment, say, step, with_defaults
from okeyserver.local.folder import DataFolder, default_folder
from okeyserver.local.services import services
from okeyserver.local.supervision import Programs, clear_leftovers


def up(folder: DataFolder, host: str, port: int, web: int, workers: int) -> None:
    with folder.owned():
        clear_leftovers(folder)
        port = address.free_port(host, port)
        url = f"http://{address.in_url(host)}:{port}"
        with services(folder, _environment(host), _app(host, port, web, workers)) as running:
            first_start = running.is_new()
            running.migrate()
            running.announce(OKEY_URL=url)
            # The web processes share their port, so they would not notice if another server had taken it by now.
            address.free_port(host, port)
            with step("Starting the web server, the bots and the clock"):
                running.supervision.start_app()
                running.supervision.wait_for("The server", lambda: _is_ready(url), 120)
            _greet(url, folder, first_start)
            try:
                running.supervision.wait()
            finally:
                say("Stopping...")


def _environment(host: str) -> dict[str, str]:
    defaults = {"OKEY_HTTPS": "off"}
    if host not in ("127.0.0.1", "localhost", "::1"):
        defaults["OKEY_ALLOWED_HOSTS"] = address.in_url(host) if address.is_loopback(host) else "*"
    return with_defaults(python_environment(), defaults)


def _app(host: str, port: int, web: int, workers: int) -> Programs:
    serve = [*MANAGE, "web", f"--host={host}", f"--port={port}", "--share-port"]
    return {
        # A lone web process is left free to move to whichever core is idle.
        **{f"web-{n + 1}": [*serve, f"--core={n}"] if web > 1 else serve for n in range(web)},
        **{f"worker-{n + 1}": [*MANAGE, "worker"] for n in range(workers)},
        "reviewer": [*MANAGE, "worker", "--queue=reviews"],
        "scheduler": [*MANAGE, "scheduler"],
    }


def _is_ready(url: str) -> bool:
    try:
        with closing(HTTPConnection(urlsplit(url).netloc, timeout=5)) as connection:
            connection.request("GET", "/readyz")
            return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False


def _greet(url: str, folder: DataFolder, first_start: bool) -> None:
    lines = [
        f"Okey is ready at {url}",
        f"  API docs   {url}/api/docs",
        f"  Dashboard  {url}/admin/",
        f"  Data       {folder.path}",
    ]
    if first_start:
        elsewhere = [] if folder.path == default_folder().resolve() else ["--data", str(folder.path)]
        command = shlex.join([PROGRAM, "createsuperuser", *elsewhere])
        lines.append(f"The dashboard needs an admin. Create one in another terminal: {command}")
    print(*lines, "Ctrl-C stops it.", sep="\n", flush=True)
