"""The system's nginx, running docs/nginx.conf."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from tests.browser.driver import ROOT, free_port, listening, until

NO_NGINX = "nginx is not installed (Debian: apt-get install nginx-light)."
MAIN = """
daemon off;
master_process off;
pid nginx.pid;
error_log error.log warn;
events {}
http {
    access_log off;
    client_body_temp_path spool;
    proxy_temp_path spool;
    fastcgi_temp_path spool;
    uwsgi_temp_path spool;
    scgi_temp_path spool;
    include site.conf;
}
"""


def nginx_path():
    return shutil.which("nginx", path=os.environ["PATH"] + os.pathsep + "/usr/sbin")


@contextmanager
def proxying(nginx, folder, first, second, path="/playground/"):
    """The address at which it serves those two replicas. `folder` stands for /etc/nginx."""
    config, port = (ROOT / "docs" / "nginx.conf").read_text(), free_port()
    changes = {
        ":8501;": f":{first.port};",
        ":8502;": f":{second.port};",
        " 8080;": f" 127.0.0.1:{port};",
        "location /playground/": f"location {path}",
    }
    for documented, ours in changes.items():
        assert config.count(documented) == 1
        config = config.replace(documented, ours)
    (folder / "site.conf").write_text(config)
    (folder / "nginx.conf").write_text(MAIN)
    with subprocess.Popen([nginx, "-p", folder, "-c", folder / "nginx.conf"]) as proxy:
        try:
            until(lambda: listening(port))
            yield f"http://127.0.0.1:{port}{path}"
        finally:
            proxy.terminate()
