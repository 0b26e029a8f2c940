"""A download of any length, as JSON Lines, which its view answers one part at a time.

Each part is a request of its own, made once the client has taken the part before. So each waits its turn in the lane,
is authenticated and counted afresh, and nothing is held for a client that is slow or gone.
"""

from django.http import HttpRequest, HttpResponse

from okeyserver.http.visits import visit_of

COMPLETE = b'{"complete":true}\n'


def stopped(problem: bytes) -> bytes:
    """The last line of a download whose next part was refused."""
    return b'{"complete":false,"problem":%s}\n' % problem


def go_on(request: HttpRequest, response: HttpResponse, changes: dict[str, str]) -> None:
    """Has the response followed by the answer to the same request, with these changes to its query."""
    query = request.GET.copy()
    for name, value in changes.items():
        query[name] = value
    response["X-Accel-Buffering"] = "no"
    if visit := visit_of(request):
        visit.sequel = query.urlencode().encode()
