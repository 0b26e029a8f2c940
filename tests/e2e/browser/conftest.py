import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.e2e.browser.visitor import PATIENCE_MS, Visitor

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="session")
def chromium():
    if chosen := os.environ.get("OKEY_CHROMIUM"):
        return shutil.which(chosen) or pytest.fail(f"OKEY_CHROMIUM is {chosen}, which is not a program.")
    return next(filter(None, map(shutil.which, NAMES)), None) or pytest.skip(
        "No Chromium on PATH. Install it (`apt install chromium`), or set OKEY_CHROMIUM to a Chromium or Chrome."
    )


# Not for the whole session: while Playwright's event loop runs, Django refuses the queries of other tests.
@pytest.fixture(scope="module")
def browser(chromium):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def visit(browser, server):
    """Makes visitors, each with a browser profile of their own. An error in any console fails the test."""
    visitors = []

    def arrive(name=None, *, phone=False, locale="en-GB"):
        context = browser.new_context(base_url=server.url, locale=locale, **(PHONE if phone else DESKTOP))
        visitors.append(Visitor(context, server.url, name))
        return visitors[-1]

    yield arrive
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.close()
    assert errors == []
