"""docs/nginx-password.conf, met as Safari meets it: with the password for the page, and none for its WebSockets."""

import base64
import re
import shutil
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.browser.driver import ROOT
from tests.browser.nginx import NO_NGINX, nginx_path, proxying


@pytest.fixture(scope="module")
def url(need, server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")
    shutil.copy(ROOT / "docs" / "nginx-password.conf", folder / "playground-password.conf")
    (folder / "playground.passwords").write_text("class:{PLAIN}sigmoid\n")
    (folder / "playground.key").write_text("set $playground_key 5eed;\n")
    with proxying(need(nginx_path(), NO_NGINX), folder, server, server, path="/") as address:
        yield address


def headers_of(url, password):
    signed = {"Authorization": f"Basic {base64.b64encode(f'class:{password}'.encode()).decode()}"}
    with urlopen(Request(url, headers=signed)) as reply:
        return reply.headers


def handshake(url, cookie):
    """The status with which a WebSocket is answered."""
    try:
        with connect(url.replace("http", "ws"), additional_headers={"Cookie": cookie}, proxy=None) as socket:
            return socket.response.status_code
    except InvalidStatus as refusal:
        return refusal.response.status_code


@pytest.mark.parametrize("socket", ["player/live", "_stcore/stream"])
def test_only_the_cookie_from_the_page_opens_a_websocket(url, socket):
    given = headers_of(url, "sigmoid")["Set-Cookie"].partition(";")[0]
    statuses = [handshake(url + socket, cookie) for cookie in (given, "other=1", "playground=", given + "0")]
    assert statuses == [101, 401, 401, 401]


def test_the_cookie_comes_with_no_refusal_and_no_file_that_a_cache_may_keep(url):
    with pytest.raises(HTTPError, match="401") as refusal:
        headers_of(url, "logit")
    assert "Set-Cookie" not in refusal.value.headers
    script = re.search("<(.*?)>", headers_of(url, "sigmoid")["Link"])[1]
    assert "Set-Cookie" not in headers_of(url + script, "sigmoid")
