"""What the pages say when the server refuses."""

import re

from tests.e2e.browser.visitor import one_away

DESCRIBE = """async ([method, path, body]) => {
    const { call } = await import("/static/okey/lib/api.js");
    return call(method, path, { body }).catch((problem) => problem.message);
}"""


def test_a_refusal_is_in_the_pages_language_and_names_tiles_as_people_do(visit):
    ayla = visit("Ayla")
    ayla.will_be_refused(400, 409, 422)
    game = ayla.create(one_away())
    ayla.page.goto("/#/how")
    with ayla.page.expect_event("load"):
        ayla.page.locator(".language").click()

    def refusal(method, path, **body):
        return ayla.page.evaluate(DESCRIBE, [method, path, body])

    moves = f"/games/{game['id']}/moves"
    assert re.search("(?i)kırmızı 1 .*yok", refusal("POST", moves, type="discard", tile="R1"))
    assert "Masaya yeniden bak" in refusal("POST", moves, type="discard", tile="K1", expected_seq=1)
    assert "uzun" not in refusal("POST", "/games", turn_seconds=10**9)
    assert refusal("PATCH", "/me", name="a" * 300) == "Bu çok uzun: en çok 200 karakter olabilir."


def test_a_quota_is_told_with_when_to_come_back_and_a_proxys_page_in_the_pages_own_words(visit):
    ayla = visit("Ayla")
    ayla.will_be_refused(413, 429)
    ayla.page.goto("/#/how")
    quota = {"code": "rate_limited", "status": 429, "detail": "The limit is 3 games.", "facts": {"seconds": 900}}
    headers = {"Content-Type": "application/problem+json", "Retry-After": "600"}
    ayla.page.route("**/games", lambda route: route.fulfill(status=429, headers=headers, json=quota))
    ayla.page.route("**/import", lambda route: route.fulfill(status=413, content_type="text/html", body="<h1>No</h1>"))
    said = [ayla.page.evaluate(DESCRIBE, ["POST", path, {}]) for path in ("/games", "/games/import")]
    assert said == ["The limit is 3 games. Try again in 10 minutes.", "That is too large."]
