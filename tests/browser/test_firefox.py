"""A smoke test in the system's Firefox."""

import shutil

from tests.browser.firefox import NO_FIREFOX, firefox_tab
from tests.browser.webdriver import plays_and_follows_a_drag


def test_it_plays_and_follows_a_drag_without_errors(need, host, tmp_path):
    program = need(shutil.which("firefox-esr") or shutil.which("firefox"), NO_FIREFOX)
    with firefox_tab(program, tmp_path) as tab:
        plays_and_follows_a_drag(tab, host.url)
