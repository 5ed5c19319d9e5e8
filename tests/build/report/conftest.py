"""Real Chromium, for the dashboard's tests."""

import itertools
import os
import shutil

import pytest

VISITS = itertools.count()  # a new query makes the browser load the page afresh


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("CARDLEX_CHROMIUM", "chromium"), "chromium-browser")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("needs Chromium: install it (apt-get install chromium), or set CARDLEX_CHROMIUM")
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def tab(browser):
    """One tab serves all tests, since a new one takes longer than most of them."""
    return browser.new_page()


@pytest.fixture
def visit(tab):
    """Opens a data folder's dashboard, or an address. A script error or an outside request fails the test."""
    bases, requests, errors = [], [], []

    def visit(place, route="", width=1280, color_scheme="light"):
        bases.append(place if isinstance(place, str) else f"{(place / 'report').as_uri()}/")
        tab.set_viewport_size({"width": width, "height": 800})
        tab.emulate_media(color_scheme=color_scheme)
        tab.goto(f"{bases[-1]}index.html?{next(VISITS)}#/{route}")
        tab.wait_for_selector("#page > *", state="attached")
        return tab

    listeners = {
        "pageerror": lambda error: errors.append(error),
        "request": lambda to: requests.append(to.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield visit
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert errors == []
    assert [url for url in requests if not url.startswith(tuple(bases))] == []
