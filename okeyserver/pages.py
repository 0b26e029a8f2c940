"""The lobby, the table, the viewer and a tournament. Each is an empty shell whose script reads the public API."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import re_path
from django.views.decorators.http import require_safe

POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
        # With no policy allowed, no script can turn a string into markup.
        "require-trusted-types-for 'script'",
        "trusted-types 'none'",
    ]
)


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    response = render(request, f"pages/{name}.html")
    response["Content-Security-Policy"] = POLICY
    # A private table's code is in the address.
    response["Referrer-Policy"] = "no-referrer"
    return response


urlpatterns = [
    re_path(r"^$", page, {"name": "lobby"}),
    re_path(r"^play/[\w-]+/?$", page, {"name": "play"}),
    re_path(r"^replay/[\w-]+/?$", page, {"name": "replay"}),
    re_path(r"^tournaments/[\w-]+/?$", page, {"name": "tournament"}),
]
