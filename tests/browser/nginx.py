"""A real nginx on loopback, running deploy/nginx.conf with a throw-away certificate."""

import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from browser.chromium import HOME_NETWORK

SITE = Path(__file__).parents[2] / "deploy" / "nginx.conf"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
OPENSSL = shutil.which("openssl")
_AROUND = """daemon off; master_process off; pid nginx.pid; error_log error.log;
events {}
http {
    access_log access.log;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    scgi_temp_path temp; uwsgi_temp_path temp;
    include site.conf;
}
"""


@contextmanager
def nginx(folder: Path, upstream: int) -> Iterator[int]:
    """Gives its port. Only the file's addresses and paths are changed."""
    make = f"req -x509 -days 1 -nodes -subj /CN={HOME_NETWORK} -out fullchain.pem"
    make += " -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -keyout privkey.pem"
    make += f" -addext subjectAltName=DNS:{HOME_NETWORK},IP:127.0.0.1"
    subprocess.run([str(OPENSSL), *make.split()], cwd=folder, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    site = SITE.read_text(encoding="utf-8")
    for theirs, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen [::]:443 ssl;": "",
        "127.0.0.1:8036": f"127.0.0.1:{upstream}",
        "/etc/letsencrypt/live/cards.example.org/": "",
        "/var/log/nginx/": "",
    }.items():
        assert theirs in site
        site = site.replace(theirs, ours)
    (folder / "site.conf").write_text(site, encoding="utf-8")
    (folder / "nginx.conf").write_text(_AROUND, encoding="utf-8")
    with subprocess.Popen([str(NGINX), "-p", folder, "-c", "nginx.conf"]) as process:
        try:
            while not (folder / "nginx.pid").exists():  # it is written once the port is open
                assert process.poll() is None, "nginx did not start"
                time.sleep(0.02)
            yield port
        finally:
            process.kill()
