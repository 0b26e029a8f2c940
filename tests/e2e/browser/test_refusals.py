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
    assert "seq" not in refusal("POST", moves, type="discard", tile="K1", expected_seq=1)
    assert refusal("PATCH", "/me", name="a" * 300) == "Bu çok uzun: en çok 200 karakter olabilir."
