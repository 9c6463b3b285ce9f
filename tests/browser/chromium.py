"""Finds Chromium, and starts it so that it can reach nothing but loopback."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import Browser, Playwright

HOME_NETWORK = "koloda.test"  # a made-up name for loopback, so not a secure context
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-gpu",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.*",
]


def find_chromium(playwright: Playwright) -> str | None:
    on_path = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    path = (
        os.environ.get("KOLODA_CHROMIUM")
        or next(filter(None, on_path), None)
        or playwright.chromium.executable_path
    )
    return path if Path(path).exists() else None


def launch(playwright: Playwright, path: str) -> Browser:
    return playwright.chromium.launch(executable_path=path, args=FLAGS)
