from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from okeyserver import about, probes

urlpatterns = [
    path("api/v1/", include("games.api.urls")),
    path("api/v1/", include("players.api.urls")),
    path("api/v1/", include("bots.api.urls")),
    path("api/v1/server", about.Server.as_view()),
    path(
        "api/schema",
        SpectacularAPIView.as_view(renderer_classes=[OpenApiJsonRenderer2, OpenApiJsonRenderer]),
        name="schema",
    ),
    path("api/docs", SpectacularSwaggerSplitView.as_view(url_name="schema"), name="docs"),
    path("healthz", probes.healthz),
    path("readyz", probes.readyz),
    path("metrics", probes.scrape),
    path("admin", RedirectView.as_view(url="/admin/")),
    path("admin/", admin.site.urls),
    path("", include("players.api.oauth")),
    path("", include("okeyserver.pages")),
]

handler400 = "okeyserver.http.problems.bad_request"
handler404 = "okeyserver.http.problems.no_such_route"
handler500 = "okeyserver.http.problems.server_error"
