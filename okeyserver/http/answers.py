"""Turns an answer's shape into a response."""

import msgspec
from django.http import HttpResponse


def answer(shape: object, status: int = 200, content_type: str = "application/json") -> HttpResponse:
    return HttpResponse(msgspec.json.encode(shape), content_type=content_type, status=status)


def no_content() -> HttpResponse:
    response = HttpResponse(status=204)
    del response["Content-Type"]
    return response


def plain_number(value: float) -> float:
    """5 goes out as 5, not 5.0, which a client that sent an integer may not be able to read."""
    return value if value % 1 else int(value)
