"""What a first visit downloads on the way to a playable table.

    python benchmarks/weight.py

It starts a server, opens the first page in Chromium with an empty cache, taps a game, and counts
the bytes on the wire, headers and socket frames included, until a card can be played. It also
times the way there on a line with 100 ms of delay, up to the first cards on the table.
"""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Page, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from browser.chromium import find_chromium, launch
from serving import PATIENCE, Server

LIMIT = 200_000
SLOW_LINE = {"latency": 100, "downloadThroughput": 1_000_000, "uploadThroughput": 250_000}
KINDS = {"Document": "page", "Script": "scripts", "Stylesheet": "styles", "Fetch": "data"}


def weigh(page: Page, url: str) -> tuple[Counter[str], list[str]]:
    """Bytes by kind, and every address asked for."""
    weights: Counter[str] = Counter()
    kinds: dict[str, str] = {}
    addresses: list[str] = []

    def requested(event: dict[str, Any]) -> None:
        kinds[event["requestId"]] = KINDS.get(event.get("type", ""), "other")
        if not event["request"]["url"].startswith("data:"):  # which is no request
            addresses.append(event["request"]["url"])

    def finished(event: dict[str, Any]) -> None:
        weights[kinds.get(event["requestId"], "other")] += int(event["encodedDataLength"])

    def received(event: dict[str, Any]) -> None:
        weights["socket"] += len(event["response"]["payloadData"].encode())

    network = page.context.new_cdp_session(page)
    network.on("Network.requestWillBeSent", requested)
    network.on("Network.webSocketCreated", lambda event: addresses.append(event["url"]))
    network.on("Network.loadingFinished", finished)
    network.on("Network.webSocketFrameReceived", received)
    network.send("Network.enable")
    page.set_default_timeout(PATIENCE * 1000)
    page.goto(url)
    page.click("[data-key=play-podkidnoy]")
    page.wait_for_selector("koloda-board[data-yours]")
    return weights, addresses


def seconds_to_a_table(page: Page, url: str) -> float:
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", {"offline": False, **SLOW_LINE})
    page.set_default_timeout(PATIENCE * 1000)
    started = time.perf_counter()
    page.goto(url)
    page.click("[data-key=play-podkidnoy]")
    page.wait_for_selector("koloda-board [data-card]", state="attached")
    seconds = time.perf_counter() - started
    page.close()
    return seconds


def main() -> int:
    fits = True
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        if not (path := find_chromium(playwright)):
            print("No Chromium: set KOLODA_CHROMIUM, or run `playwright install chromium`.")
            return 2
        with Server(Path(folder)) as server, launch(playwright, path) as browser:
            for locale in ("en", "ru"):
                page = browser.new_page(locale=locale)
                weights, addresses = weigh(page, server.url)
                page.close()
                own = urlsplit(server.url).netloc
                elsewhere = [address for address in addresses if urlsplit(address).netloc != own]
                parts = ", ".join(f"{kind} {n / 1000:.1f}" for kind, n in weights.most_common())
                print(f"{locale}: {weights.total() / 1000:.1f} KB of {LIMIT // 1000} ({parts})")
                print(f"    {len(addresses)} requests, {len(elsewhere)} to other hosts", *elsewhere)
                fits &= weights.total() < LIMIT and not elsewhere
            best = min(seconds_to_a_table(browser.new_page(), server.url) for _ in range(3))
            print(f"{best:.1f} s on a slow line, at best of three")
    return 0 if fits else 1


if __name__ == "__main__":
    sys.exit(main())
