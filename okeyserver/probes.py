"""What load balancers and Prometheus ask."""

from collections.abc import Iterator

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector
from rest_framework.request import Request

from games.timing import scheduling
from okeyserver.http.answers import answer
from okeyserver.http.endpoints import Endpoint, in_lane
from okeyserver.http.problems import Problem
from okeyserver.infra import health, metrics, queues
from okeyserver.models import Job
from okeyserver.sentences import Sentence
from players.auth import bearer_of, signed_in


class Alive(Endpoint):
    """It touches nothing, so it is answered on the event loop and never waits in a queue."""

    authentication_classes = ()

    def get(self, request: Request) -> HttpResponse:
        return answer({"status": "ok"})


healthz = in_lane(None)(Alive.as_view())


@in_lane("probes")
@csrf_exempt
@never_cache
def readyz(request: HttpRequest) -> HttpResponse:
    parts = health.readiness()
    if missing := [name for name, ready in parts.items() if not ready]:
        raise Problem("unavailable", Sentence("No answer from: {missing}.", missing=missing))
    return answer({"status": "ready", **parts})


@csrf_exempt
@never_cache
def scrape(request: HttpRequest) -> HttpResponse:
    _need_staff_or_metrics_token(request)
    return HttpResponse(metrics.counters() + generate_latest(_Installation()), content_type=CONTENT_TYPE_PLAIN_0_0_4)


def _need_staff_or_metrics_token(request: HttpRequest) -> None:
    secret = bearer_of(request)
    if secret and constant_time_compare(secret, settings.OKEY_METRICS_TOKEN):
        return
    player = signed_in(secret).player if secret else request.user
    if not player.is_authenticated:
        raise Problem("unauthenticated", Sentence("Send a staff token or the metrics token."))
    if not player.is_staff:
        raise Problem("forbidden", Sentence("Only staff may read the metrics."))


class _Installation(Collector):
    """Gauges of the whole installation, read at each scrape, so every web process gives the same."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        alive = health.processes() or []
        processes = GaugeMetricFamily("okey_processes", "Processes alive.", labels=["role"])
        for role in ("web", "scheduler", "moves", "reviews"):
            processes.add_metric([role], sum(process.role == role for process in alive))
        yield processes
        depths = GaugeMetricFamily("okey_queue_depth", "Tasks waiting for a worker.", labels=["queue"])
        for worker in queues.SERVED_BY:
            depths.add_metric([worker], queues.backlog(worker) or 0)
        yield depths
        yield GaugeMetricFamily("okey_outbox_jobs", "Jobs that are not done yet.", Job.objects.count())
        yield GaugeMetricFamily("okey_streams", "Open streams and long polls.", sum(each.streams for each in alive))
        yield GaugeMetricFamily("okey_live_games", "Games in play.", scheduling.live_games().count())
        yield GaugeMetricFamily("okey_overdue_games", "Games kept waiting.", scheduling.overdue_games().count())
