"""A server among other people's things: a managed Redis, another program's variables, and a folder of stray files."""

import shutil
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest
import redis

from okeyserver.local.address import free_port
from okeyserver.local.programs import redis_server
from tests.e2e.certificates import certificate_for
from tests.e2e.guest import Guest
from tests.e2e.stack import CHECKOUT, Stack, eventually

pytestmark = pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not installed")

# Modules that Celery, kombu, Django or DRF look for.
STRAY_FILES = ("markdown", "celeryconfig", "yaml", "docutils", "requests", "brotli", "msgpack", "pygments")
PUBLISH = "from okeyserver.celery import app; app.connection_for_write().connect().channel()"


@pytest.fixture(scope="module")
def managed_redis(tmp_path_factory):
    """It speaks only TLS, and wants a password."""
    folder, port = tmp_path_factory.mktemp("redis"), free_port("127.0.0.1", 0)
    certificate, key = certificate_for("IP:127.0.0.1", folder)
    options = ["--bind", "127.0.0.1", "--port", "0", "--tls-port", str(port), "--tls-auth-clients", "no", "--save", ""]
    options += ["--tls-cert-file", certificate, "--tls-key-file", key, "--requirepass", "p@ss word"]
    untrusted = f"rediss://127.0.0.1:{port}/3?password=p%40ss%20word&health_check_interval=5"
    url = f"{untrusted}&ssl_ca_certs={certificate}"
    with ExitStack() as cleanup:
        process = cleanup.enter_context(subprocess.Popen([redis_server(), *options], cwd=folder, env={"LC_ALL": "C"}))
        cleanup.callback(process.kill)
        client = cleanup.enter_context(redis.Redis.from_url(url))

        def answers():
            try:
                return client.ping()
            except redis.ConnectionError:
                return False

        eventually(answers, what="Redis")
        yield SimpleNamespace(url=url, untrusted=untrusted, client=client)


@pytest.fixture(scope="module")
def stack(managed_redis, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stray")
    for name in STRAY_FILES:
        (folder / f"{name}.py").write_text("open(__file__ + '.ran', 'w')")
    nowhere = f"redis+socket://{folder}/no.sock"
    env = {
        "REDIS_URL": managed_redis.url,
        **dict.fromkeys(("CELERY_BROKER_URL", "CELERY_BROKER_WRITE_URL", "CELERY_RESULT_BACKEND"), nowhere),
        "CELERY_LOADER": "default",
        "PYTHONPATH": str(CHECKOUT),
        "OKEY_METRICS_TOKEN": "metrics",
    }
    with Stack(env=env, program=[sys.executable, "-P", "-m", "okeyserver"], cwd=folder) as stack:
        guest = Guest(stack.url)
        guest.play(guest.new_game(), until=lambda view: view["seq"] > 20)
        yield stack


def test_every_part_uses_the_one_redis_and_database_that_the_url_names(stack, managed_redis):
    def of_all_clients(field):
        return {client[field] for client in managed_redis.client.client_list()}

    # A thread may connect at any moment, and is in database 0 until its handshake ends.
    eventually(lambda: of_all_clients("db") == {"3"}, what="every connection to be in database 3")
    eventually(lambda: {"brpop", "subscribe"} <= of_all_clients("cmd"), what="a worker and a web process to listen")
    assert set(managed_redis.client.info("keyspace")) == {"db3"}


@pytest.mark.parametrize("wrong", ["issuer", "host"])
def test_celery_refuses_a_certificate_that_does_not_verify(stack, managed_redis, wrong):
    url = managed_redis.untrusted if wrong == "issuer" else managed_redis.url.replace("127.0.0.1", "localhost")
    done = stack.manage("shell", "--verbosity=0", "--command", PUBLISH, env={"REDIS_URL": url}, check=False)
    assert "CERTIFICATE_VERIFY_FAILED" in done.stderr


def test_no_file_of_the_current_folder_is_run(stack):
    stack.manage("check")
    assert not list(stack.cwd.glob("*.ran"))


def test_a_command_needs_no_metrics_folder_and_leaves_nothing_in_one(stack, tmp_path):
    for folder in (tmp_path, tmp_path / "out of reach"):
        stack.manage("alive", "moves", env={"PROMETHEUS_MULTIPROC_DIR": str(folder)})
    assert not list(tmp_path.iterdir())


def test_a_restarted_process_counts_on_in_the_same_files(stack):
    def guests():
        scraped = httpx.get(f"{stack.url}/metrics", headers={"Authorization": "Bearer metrics"}, trust_env=False).text
        [line] = [line for line in scraped.splitlines() if "requests_total" in line and "auth/guest" in line]
        return float(line.split()[-1])

    folder = stack.folder.runtime / "metrics"
    files, before = set(folder.iterdir()), guests()
    stack.kill("web-1")
    stack.wait_until_ready()
    Guest(stack.url)
    assert (set(folder.iterdir()), guests()) == (files, before + 1)
