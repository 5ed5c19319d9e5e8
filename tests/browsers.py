"""Real browsers, for the tests of the dashboard and of the server. Neither can look up a host."""

import itertools
import os
import shutil

import pytest

VISITS = itertools.count()  # a new query makes the browser load the page afresh
NO_HOSTS = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("CARDLEX_CHROMIUM", "chromium"), "chromium-browser")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("needs Chromium: install it (apt-get install chromium), or set CARDLEX_CHROMIUM")
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=[NO_HOSTS])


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


@pytest.fixture(scope="module")
def firefox():
    """Through Selenium, since Playwright drives only a Firefox of its own making."""
    names = (os.environ.get("CARDLEX_FIREFOX", "firefox-esr"), "firefox")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("needs Firefox: install it (apt-get install firefox-esr), or set CARDLEX_FIREFOX")
    if not (driver_path := shutil.which(os.environ.get("CARDLEX_GECKODRIVER", "geckodriver"))):
        pytest.skip("needs geckodriver: install it (conda-forge has it), or set CARDLEX_GECKODRIVER")
    webdriver = pytest.importorskip("selenium.webdriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = path
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver_path)) as driver:
        driver.implicitly_wait(10)
        yield driver
