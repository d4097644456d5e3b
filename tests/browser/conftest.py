import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import NO_CHROMIUM, Server, chromium_path


@pytest.fixture(scope="session")
def browser():
    if not chromium_path():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium_path()) as chromium,
    ):
        yield chromium


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens the page as a new visitor. The test fails if the page or the shared server raises an error."""
    contexts, errors, logged = [], [], len(server.log)

    def open_page(query="", url=None, size=(1366, 768), before=None, wait=True, **options):
        contexts.append(browser.new_context(viewport={"width": size[0], "height": size[1]}, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        if before:
            before(page)
        page.goto(f"{url or server.url}?{query}")
        if wait:
            page.wait_for_selector("[data-view][data-epoch] .js-plotly-plot", state="attached")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
    assert "Traceback" not in server.log[logged:]
