import os

import pytest
from playwright.sync_api import sync_playwright

from playground.command import publish
from tests.browser.driver import NO_CHROMIUM, Server, chromium_path
from tests.browser.published import LIVE, SUB_PATH, serving
from tests.browser.screen import drawn_whole
from tests.browser.watched import WatchedServer

# Chromium would draw an address bar for each visit. This list replaces Playwright's,
# so it also names what would go to the network.
NOT_NEEDED = (
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "PreloadTopChromeWebUI", "LensOverlay", "PaintHolding"),
    *("AimEnabled", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch"),
)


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
    program, flags = need(chromium_path(), NO_CHROMIUM), [f"--disable-features={','.join(NOT_NEEDED)}"]
    with playwright.chromium.launch(executable_path=program, args=flags) as chromium:
        yield chromium


@pytest.fixture(scope="session")
def watched():
    """A server that can be looked into."""
    with WatchedServer() as running:
        yield running


@pytest.fixture(scope="session")
def server():
    with Server() as running:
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


@pytest.fixture
def visit(browser, host):
    """Opens the page as a new visitor. The test fails if the page or its host raises an error."""
    contexts, errors, logged = [], [], len(host.log)

    def open_page(query="", url=None, size=(1366, 768), scripts=(), before=None, wait=True, **options):
        contexts.append(browser.new_context(viewport={"width": size[0], "height": size[1]}, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        # On a site, the engine's log is the console.
        page.on("console", lambda message: "Traceback" in message.text and errors.append(message.text))
        for script in scripts:
            page.add_init_script(script)
        if before:
            before(page)
        page.goto(f"{url or host.url}?{query}")
        if wait:
            drawn_whole(page)
            if page.locator("#notice").count():
                page.wait_for_selector(LIVE)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
    assert "Traceback" not in host.log[logged:]
