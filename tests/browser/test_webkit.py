"""Safari's engine, at the size of an iPad. It runs only with `-m webkit`, and on a published site with `--site` too."""

import shutil

import pytest

from tests.browser.webdriver import plays_and_follows_a_drag
from tests.browser.webkit import NO_WEBKIT, webkit_tab

pytestmark = pytest.mark.webkit


@pytest.fixture(scope="module")
def tab(need, tmp_path_factory):
    driver, xvfb = (need(shutil.which(name), NO_WEBKIT) for name in ("WebKitWebDriver", "Xvfb"))
    with webkit_tab(driver, xvfb, tmp_path_factory.mktemp("webkit")) as opened:
        opened.resize(1180, 740)
        yield opened


def test_it_plays_and_follows_a_drag_without_errors(tab, host):
    plays_and_follows_a_drag(tab, host.url)
