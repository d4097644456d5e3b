import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from playground.command import publish
from tests.browser.driver import NO_CHROMIUM, chromium_path
from tests.browser.published import LIVE, SUB_PATH, serving
from tests.browser.screen import drawn_whole
from tests.browser.tabs import Tabs, enter
from tests.browser.watched import WatchedServer

# Chromium would draw an address bar for each visit. This list replaces Playwright's,
# so it also names what would go to the network.
NOT_NEEDED = (
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "PreloadTopChromeWebUI", "LensOverlay", "PaintHolding"),
    *("AimEnabled", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch"),
    "SpareRendererForSitePerProcess",
)
FLAGS = [f"--disable-features={','.join(NOT_NEEDED)}", "--disable-gpu"]


@pytest.fixture(scope="session")
def need():
    """Passes on the path of a program. Without one the test is skipped, which in CI is a failure."""

    def found(path, how_to_get_it):
        if not path:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(how_to_get_it)
        return path

    return found


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright, need):
    # The shell is the same browser without a window round the page, which takes a seventh less work.
    program = shutil.which("chromium-headless-shell") or need(chromium_path(), NO_CHROMIUM)
    with playwright.chromium.launch(executable_path=program, args=FLAGS) as chromium:
        yield chromium


@pytest.fixture(scope="session")
def watched():
    """A server that can be looked into."""
    with WatchedServer() as running:
        yield running


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """A folder that holds the site, under a sub-path."""
    root = tmp_path_factory.mktemp("site")
    publish(["--to", str(root / SUB_PATH)])
    return root


@pytest.fixture(scope="session")
def host(request):
    """What `visit` opens: anything with a `url` and a `log`. Tests that need Streamlit's are marked `streamlit`."""
    if request.config.getoption("site"):
        with serving(request.getfixturevalue("published")) as site:
            yield site
    else:
        yield request.getfixturevalue("server")


@pytest.fixture(scope="session")
def tabs(browser):
    return Tabs(browser)


@pytest.fixture
def visit(tabs, host):
    """Opens the page as a new visitor. The test fails if the page or its host raises an error.

    The tab may go on to another test, so give listeners in `on`, and set routes in `before`, which implies `fresh`.
    """
    errors, logged = [], len(host.log)
    watchers = {
        "pageerror": lambda error: errors.append(error.stack),
        # On a site, the engine's log is the console.
        "console": lambda message: "Traceback" in message.text and errors.append(message.text),
    }

    def open_page(
        query="",
        url=None,
        size=(1366, 768),
        scripts=(),
        on=None,
        before=None,
        fresh=False,
        wait=True,
        **options,
    ):
        url = f"{url or host.url}?{query}"
        page = undo.enter_context(tabs.take(url, fresh or bool(before), size, **options))
        for event, listener in (watchers | (on or {})).items():
            page.on(event, listener)
            undo.callback(page.remove_listener, event, listener)
        for script in scripts:
            undo.enter_context(page.add_init_script(script))
        if before:
            before(page)
        enter(page, url)
        if wait:
            if page.locator("#notice").count():
                page.wait_for_selector(LIVE)
            drawn_whole(page)
        return page

    with ExitStack() as undo:
        yield open_page
    assert not errors
    assert "Traceback" not in host.log[logged:]
