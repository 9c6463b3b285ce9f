"""The engine in WebAssembly beside the native one: its size, start, speed and memory.

    python benchmarks/wasm.py [--deals 3]

It builds the engine, and runs it in Chromium on a page's own thread, where the browser can count
CPU time and slow the processor. Master plays the same seeded deals there and natively.
"""

import argparse
import gzip
import json
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from typing import Any

import psutil
from playwright.sync_api import Browser, sync_playwright

from koloda.offline.building.engine import Manifest, build_engine
from koloda.offline.building.engine.node import LOADER

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from browser.chromium import find_chromium, launch

TABLES = [("podkidnoy", 2), ("podkidnoy", 4), ("prostoy", 2), ("nine", 3)]
START = """
async () => {
  globalThis.engine = await (await import("./offline/engine.js")).startEngine();
}
"""
IMPORTS = "import koloda, koloda.offline.app"
FIRST_DEAL = "koloda.new('podkidnoy', seed=0).view(0).to_dict(); koloda.rules('podkidnoy').title()"
PLAY = """
import json, koloda

def play(game, players, seeds):
    moves, master = [], koloda.bot("master", 0)
    for seed in seeds:
        deal = koloda.new(game, players, seed=seed)
        while deal.turn is not None:
            deal.play(master.choose(deal.view(deal.turn)))
        moves += map(str, deal.moves)
    return json.dumps(moves)

def ask_kernel(times):
    from koloda.engine.interface import advised_action

    deal = koloda.new("nine", seed=0)
    view = deal.view(deal.turn)
    for _ in range(times):
        advised_action(view)
"""
CALLS = 50_000


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


class Tab:
    def __init__(self, browser: Browser, url: str, slowdown: int = 1) -> None:
        self.page = browser.new_page()
        self.page.goto(url)
        self._tools = self.page.context.new_cdp_session(self.page)
        self._tools.send("Performance.enable")
        self._tools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})

    def cpu(self) -> float:
        metrics = self._tools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")

    def python(self, code: str) -> Any:
        return self.page.evaluate("code => engine.pyodide.runPython(code)", code)

    def start(self, clock: Callable[[], float]) -> list[float]:
        """Seconds for Pyodide, for Koloda's imports and for a first deal."""
        steps = [partial(self.page.evaluate, START)]
        steps += [partial(self.python, code) for code in (IMPORTS, FIRST_DEAL)]
        return [timed(step, clock)[0] for step in steps]


def timed(work: Callable[[], Any], clock: Callable[[], float]) -> tuple[float, Any]:
    began = clock()
    result = work()
    return clock() - began, result


def sizes(folder: Path, manifest: Manifest) -> None:
    def compressed(name: str) -> int:
        data = (folder / name).read_bytes()
        return min(len(data), len(gzip.compress(data)))

    master = manifest["base"] + manifest["games"]["podkidnoy"]["master"]
    parts = {"any game": manifest["base"], "Podkidnoy with master": master}
    for title, names in (parts | {"everything": [*manifest["sizes"]]}).items():
        sent, stored = sum(map(compressed, names)), sum(manifest["sizes"][name] for name in names)
        print(f"{title}: {sent / 1e6:.2f} MB compressed, {stored / 1e6:.2f} MB as stored")


def starts(browser: Browser, url: str) -> None:
    for title, slowdown, limit in (("CPU", 1, 3), ("clock", 1, 3), ("clock, slowed 4×", 4, 8)):
        runs = []
        for _ in range(3):
            tab = Tab(browser, url, slowdown)
            runs.append(tab.start(tab.cpu if title == "CPU" else time.perf_counter))
            tab.page.close()
        pyodide, imports, deal = steps = [*map(median, zip(*runs, strict=True))]
        print(
            f"start ({title}): {sum(steps):.2f} s, {sum(steps) / limit:.2f} of {limit} s;"
            f" Pyodide {pyodide:.2f}, imports {imports:.2f}, first deal {deal:.2f}"
        )


def speeds(tab: Tab, deals: int) -> None:
    native: dict[str, Any] = {}
    exec(PLAY, native)
    tab.python(PLAY)

    def both(call: str) -> tuple[float, float, Any]:
        here, answer = timed(lambda: eval(call, native), time.thread_time)
        there, same = timed(lambda: tab.python(call), tab.cpu)
        assert same == answer, f"{call} differs"
        return here, there, answer

    for game, players in TABLES:
        tab.page.evaluate("game => engine.load(game, 'master')", game)
        both(f"play({game!r}, {players}, [0])")  # to compile, on both sides
        here, there, moves = both(f"play({game!r}, {players}, range(1, {deals + 1}))")
        count = len(json.loads(moves))
        print(
            f"master, {game} for {players}: {1000 * there / count:.1f} ms a move,"
            f" {there / here:.2f} times the native {1000 * here / count:.1f}; {count} moves alike"
        )
    here, there, _ = both(f"ask_kernel({CALLS})")
    print(f"a call of a kernel: {1e6 * there / CALLS:.1f} µs, natively {1e6 * here / CALLS:.1f}")


def memory(tab: Tab) -> None:
    tab.python("deal = koloda.new('podkidnoy', seed=0); koloda.hint(deal.view(deal.turn)).exact")
    children = psutil.Process().children(recursive=True)
    pages = [one.memory_full_info() for one in children if "=renderer" in " ".join(one.cmdline())]
    page = max(pages, key=lambda info: info.uss)
    print(
        f"memory: {page.uss / 1e6:.0f} MB of the tab's own, {page.uss / 250e6:.2f} of 250 MB;"
        f" {page.rss / 1e6:.0f} MB with what it shares with the browser"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=3, help="at each table")
    deals = parser.parse_args().deals
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        root = Path(name)
        sizes(root / "engine", build_engine(root / "engine", print))
        (root / "offline").mkdir()
        shutil.copy(LOADER, root / "offline")
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=name))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        browser = launch(playwright, find_chromium(playwright) or sys.exit("No Chromium found."))
        starts(browser, url)
        tab = Tab(browser, url)
        tab.start(tab.cpu)
        speeds(tab, deals)
        memory(tab)
        browser.close()


if __name__ == "__main__":
    main()
