import os
import shutil
from collections import defaultdict

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.e2e.browser.visitor import PATIENCE_MS, Visitor
from tests.e2e.proxy import Proxy

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# The first three draw an address bar that nobody sees, at great cost. This list replaces Playwright's.
UNWANTED = ("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "InitialWebUI", "PaintHolding", "Translate", "MediaRouter")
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
        flags = ["--disable-gpu", f"--disable-features={','.join(UNWANTED)}"]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture(scope="module")
def spare_pages():
    """Opening a browser profile costs more than most tests do, so they are wiped and used again."""
    return defaultdict(list)


@pytest.fixture(scope="session")
def proxy(server):
    with Proxy(server.port) as proxy:
        yield proxy


@pytest.fixture
def visit(browser, spare_pages, server, proxy):
    """Makes visitors, each with a browser profile of their own. An error in any console fails the test.

    The browser of a `proxied` visitor goes through `proxy`, which the test can break.
    """
    proxy.reset()
    visitors = []

    def arrive(name=None, *, phone=False, locale="en-GB", proxied=False):
        spare = spare_pages[phone, locale, proxied]
        device = PHONE if phone else DESKTOP
        url = proxy.url if proxied else server.url
        page = spare.pop() if spare else browser.new_page(base_url=url, locale=locale, **device)
        if page.viewport_size != device["viewport"]:
            page.set_viewport_size(device["viewport"])
        visitors.append((Visitor(page, server.url, name), spare))
        if proxied:
            visitors[-1][0].expected_errors.append("Failed to load resource")
        return visitors[-1][0]

    yield arrive
    proxy.mend()
    errors = [error for visitor, _ in visitors for error in visitor.errors]
    for visitor, spare in visitors:
        visitor.leave()
        spare.append(visitor.page)
    assert errors == []
