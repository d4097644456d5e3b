"""Browser tabs for visitors.

Half of a short test would go on starting a browser process and compiling the page's scripts in it. So a tab is kept
for the next test, which finds nothing of the last one but the browser's caches.
"""

from contextlib import contextmanager
from urllib.parse import urlsplit

FORGET = "if (top === window) sessionStorage.clear(), localStorage.clear()"


class Tabs:
    def __init__(self, browser):
        self._browser, self._spare = browser, {}

    @contextmanager
    def take(self, url, fresh, size, color_scheme="light", reduced_motion="no-preference", **options):
        """A blank tab, in which to `enter` that address. A `fresh` one is never shared with another test."""
        kind = (urlsplit(url).hostname, *sorted(options.items()))  # another site would get another process
        page = (not fresh and self._spare.pop(kind, None)) or self._browser.new_context(**options).new_page()
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.emulate_media(color_scheme=color_scheme, reduced_motion=reduced_motion)
        yield page
        if fresh or page.context.pages != [page] or kind in self._spare:
            page.context.close()
            return
        page.goto("about:blank")
        page.mouse.up()
        page.mouse.move(0, 0)
        tools = page.context.new_cdp_session(page)
        tools.send("Page.resetNavigationHistory")
        tools.detach()
        self._spare[kind] = page


def enter(page, url):
    """Opens an address as if for the first time."""
    with page.add_init_script(FORGET):
        page.goto(url)
