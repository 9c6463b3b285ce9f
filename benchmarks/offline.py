"""What the offline site costs a player: bytes, seconds, the page's longest pause, and memory.

    python benchmarks/offline.py [SITE]

It builds the site unless given one, installs it in Chromium from a file host that compresses text,
and stops that host. Each time is of a newly started browser, at the table's usual pace.

Chromium's own CPU throttling leaves workers at full speed. So the slow device is emulated from
outside: every process of the browser is suspended for three quarters of each 20 ms.
"""

import itertools
import json
import statistics
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import Page, Playwright, sync_playwright

from koloda.offline.building.site import build_site

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from browser.chromium import FLAGS, find_chromium
from browser.phone import CALM, DELIBERATE, NEXT_TAP, TAPS
from file_host import FileHost

RUNS = 5
SLOWER, PERIOD = 4, 0.02
THINKING = 15  # milliseconds; a longer task of the worker's is a search
PATIENCE = 300_000  # milliseconds
PLAYABLE = f"{CALM}[data-yours]"
PLAY = "[data-key=play-podkidnoy]"
# The page notes the times itself, and taps Play as soon as it is there.
WATCH = """(([playable, play]) => {
  window.times = {};
  new MutationObserver(() => {
    const button = document.querySelector(play);
    if (button && !times.page) {
      times.page = performance.now();
      if (location.hash === "#play") button.click();
    }
    if (document.querySelector("koloda-board [data-card]")) times.cards ??= performance.now();
    if (document.querySelector(playable)) times.hand ??= performance.now();
  }).observe(document, {subtree: true, childList: true, attributes: true});
})(%s)"""
AGAINST_MASTER = """{
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (call) {
    const table = {game: "podkidnoy", start: true, level: "master", pace: "fast"};
    if (call[2] === "POST" && call[3].startsWith("api/tables?"))
      call[4] = new TextEncoder().encode(JSON.stringify(table));
    post.call(this, call);
  };
}"""


@contextmanager
def phone(playwright: Playwright, profile: Path) -> Iterator[Page]:
    with playwright.chromium.launch_persistent_context(
        profile,
        executable_path=find_chromium(playwright),
        args=FLAGS,
        viewport={"width": 360, "height": 640},
        has_touch=True,
    ) as context:
        context.set_default_timeout(PATIENCE)
        context.add_init_script(WATCH % json.dumps([PLAYABLE, PLAY]))
        yield context.pages[0]


def browser_processes() -> list[psutil.Process]:
    """Ours alone: the children of Playwright's driver, which is this program's child."""
    drivers = psutil.Process().children()
    return [process for driver in drivers for process in driver.children(recursive=True)]


@contextmanager
def slowed(times: int) -> Iterator[None]:
    done = threading.Event()

    def each(processes: list[psutil.Process], act: Callable[[psutil.Process], None]) -> None:
        for process in processes:
            with suppress(psutil.Error):
                act(process)

    def throttle() -> None:
        processes, started, ran = browser_processes(), time.perf_counter(), 0.0
        for turn in itertools.count(1):
            resumed = time.perf_counter()
            each(processes, psutil.Process.resume)
            if done.wait(PERIOD / times):
                return
            each(processes, psutil.Process.suspend)
            ran += time.perf_counter() - resumed
            if turn % 5 == 0:  # a page may get a new process
                processes = browser_processes()
            time.sleep(max(0, started + ran * times - time.perf_counter()))

    thread = threading.Thread(target=throttle)
    if times > 1:
        thread.start()
    try:
        yield
    finally:
        done.set()
        if times > 1:
            thread.join()


def install(page: Page, host: FileHost) -> str:
    """Gives the address of a table at which it is the player's turn."""
    page.goto(f"{host.url}/#play")
    page.wait_for_selector(PLAYABLE)
    table = page.url
    page.click("[data-key=home]")
    page.wait_for_selector("[data-news=ready]")
    print(f"the whole site: {sum(size for _, _, size in host.served) / 1e6:.2f} MB")
    return table


def weigh(page: Page, host: FileHost) -> None:
    """With no cache to fill, nothing is fetched in the background."""
    page.context.add_init_script("delete Navigator.prototype.serviceWorker")
    page.goto(f"{host.url}/#play")
    page.wait_for_selector(PLAYABLE)
    total = sum(size for _, _, size in host.served)
    engine = sum(size for name, _, size in host.served if "engine/" in name)
    print(
        f"to a first game: {total / 1e6:.2f} MB, of which the page is {(total - engine) / 1e6:.2f}"
    )
    host.served.clear()


def time_opening(playwright: Playwright, profile: Path, url: str, slower: int) -> str:
    runs = []
    for _ in range(RUNS):
        with phone(playwright, profile) as page:
            time.sleep(1)  # for the browser to finish its own start
            with slowed(slower):
                page.goto(url)
                page.wait_for_function("() => times.hand", polling=200)
            runs.append(page.evaluate("times"))
    spreads = {name: [run[name] / 1000 for run in runs] for name in runs[0]}
    return ", ".join(
        f"{name} {statistics.median(times):.2f} s ({min(times):.2f} to {max(times):.2f})"
        for name, times in spreads.items()
    )


def against_master(page: Page, url: str) -> None:
    page.context.add_init_script(AGAINST_MASTER + DELIBERATE)
    page.goto(f"{url}/#play")
    page.wait_for_selector(PLAYABLE)
    browser = page.context.browser
    assert browser
    browser.start_tracing(page=page, categories=["disabled-by-default-devtools.timeline"])
    while not page.locator("dialog.result").count():
        if point := page.evaluate(NEXT_TAP, [CALM, TAPS]):
            page.touchscreen.tap(*point)
        page.wait_for_timeout(100)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    threads = {
        (e["pid"], e["tid"]): e["args"]["name"] for e in events if e["name"] == "thread_name"
    }
    tasks: dict[str, list[tuple[float, float]]] = defaultdict(list)  # start and length, in ms
    for event in events:
        if event["name"] == "RunTask" and "dur" in event:
            thread = threads.get((event["pid"], event["tid"]), "")
            tasks[thread].append((event["ts"] / 1000, event["dur"] / 1000))
    thoughts = [task for task in tasks["DedicatedWorker thread"] if task[1] > THINKING]
    meanwhile = [
        length
        for start, length in tasks["CrRendererMain"]
        if any(start < at + long and at < start + length for at, long in thoughts)
    ]
    print(
        f"a deal against master: the worker's longest task {max(t for _, t in thoughts):.0f} ms; "
        f"the page's, while master thinks, {max(meanwhile, default=0):.0f} ms, "
        f"and in the whole deal {max(t for _, t in tasks['CrRendererMain']):.0f} ms"
    )


def memory(page: Page, url: str) -> None:
    """Apart from the tracing above, whose buffers would count."""
    page.goto(f"{url}?me=games")
    page.click("a[href*=review]")
    page.wait_for_selector(".breakdown")
    renderers = [p for p in browser_processes() if "--type=renderer" in " ".join(p.cmdline())]
    used = max((process.memory_full_info() for process in renderers), key=lambda info: info.uss)
    print(
        f"the tab's process after reviewing that deal: {used.uss / 1e6:.0f} MB of its own, "
        f"{used.rss / 1e6:.0f} MB with what it shares"
    )


def main() -> int:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        if not find_chromium(playwright):
            print("No Chromium: set KOLODA_CHROMIUM, or run `playwright install chromium`.")
            return 2
        site, profile = Path(scratch, "site"), Path(scratch, "profile")
        if sys.argv[1:]:
            site = Path(sys.argv[1])
        else:
            build_site(site)
        with FileHost(site, compressing=True) as host:
            with phone(playwright, Path(scratch, "first")) as page:
                weigh(page, host)
            with phone(playwright, profile) as page:
                table = install(page, host)
        for slower in (1, SLOWER):
            for label, url in {
                "a deal under way": table,
                "a new deal": f"{host.url}/#play",
            }.items():
                print(f"{label}, CPU / {slower}: {time_opening(playwright, profile, url, slower)}")
        with phone(playwright, profile) as page:
            against_master(page, host.url)
        with phone(playwright, profile) as page:
            memory(page, f"{host.url}/")
    return 0


if __name__ == "__main__":
    sys.exit(main())
