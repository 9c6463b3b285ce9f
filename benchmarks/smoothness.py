"""How soon a tap is answered, and how smoothly cards fly, on a slow phone.

    python benchmarks/smoothness.py [--games podkidnoy nine] [--taps 20] [--plant 0] [--trace DIR]

It starts a server and plays each game against bots by touch, in Chromium at a phone's size with its
CPU slowed four times, with the art, the motion and the pace that a player gets. It also opens and
closes the menu. It fails if a tap takes over 100 ms to reach the screen, or a frame is dropped
while a card is in flight. `--plant 150` adds 150 ms to every tap, to show that it can fail.

Headless Chromium composites in software, on the cores that it shares with everything else, so run
it on an idle machine. The main thread's figures are CPU time, which other load hardly changes.
"""

import argparse
import json
import statistics
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from browser.chromium import find_chromium, launch
from browser.phone import CALM, NEXT_TAP, TAPS, Phone, centre
from serving import Server

import koloda

TAP_LIMIT, LONG_TASK, FRAME = 100, 50, 1000 / 60  # milliseconds
CATEGORIES = [
    "devtools.timeline",
    "disabled-by-default-devtools.timeline",
    "disabled-by-default-devtools.timeline.frame",
]
MARK_FLIGHTS = """const animate = Element.prototype.animate;
Element.prototype.animate = function (frames, timing) {
  if (this.matches(".card") && frames.transform)
    console.timeStamp(`flight ${timing.duration + (timing.delay ?? 0)}`);
  return animate.call(this, frames, timing);
};"""
PLANT = """(ms) => addEventListener("click", () => {
  for (const end = performance.now() + ms; performance.now() < end; );
})"""
# Polling from outside would itself be work for the page.
YOUR_TURN = """(calm) => new Promise((done) => {
  const check = () => document.querySelector(`${calm}[data-yours], dialog`)
    ? done() : setTimeout(check, 200);
  check();
})"""

Event = dict[str, Any]


def play(browser: Browser, url: str, game: str, how: argparse.Namespace) -> list[Event]:
    """The trace of a deal, from before the cards are dealt."""
    looks = {"reduced_motion": "no-preference", "device_scale_factor": 2, "is_mobile": True}
    phone = Phone(browser, url, art=True, real_time=True, **looks)
    page = phone.page
    phone.context.add_init_script(MARK_FLIGHTS)
    phone.host(game, pace="normal")
    phone.wait_for_turn()
    menu = centre(phone.key("menu"))  # before the trace, as Playwright adds a script for it
    if how.plant:
        page.evaluate(PLANT, how.plant)
    session = phone.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": how.slower})
    browser.start_tracing(page=page, categories=CATEGORIES)
    for _ in range(how.taps):
        page.evaluate(YOUR_TURN, CALM)
        if phone.over:
            break
        if point := page.evaluate(NEXT_TAP, [CALM, TAPS]):
            phone.touch(point)
    page.wait_for_timeout(2000)
    if not phone.over:
        for _ in ("on its button", "beside its sheet"):
            phone.touch(menu)
            page.wait_for_timeout(500)
    trace = browser.stop_tracing()
    phone.context.close()
    assert phone.problems == []
    if how.trace:
        (how.trace / f"{game}.json").write_bytes(trace)
    return list(json.loads(trace)["traceEvents"])


def data_of(event: Event) -> Event:
    return event.get("args", {}).get("data") or {}


def tap_times(events: list[Event]) -> list[float]:
    """From the finger to the screen, for the slowest event of each tap."""
    taps: dict[int, float] = {}
    for data in (data_of(event) for event in events if event["name"] == "EventTiming"):
        if tap := data.get("interactionId"):
            taps[tap] = max(taps.get(tap, 0), data["duration"])
    return list(taps.values())


def measure(events: list[Event]) -> dict[str, float]:
    marks = [e for e in events if data_of(e).get("message", "").startswith("flight ")]
    flying = {
        frame
        for mark in marks
        for frame in frames(mark["ts"], 1000 * float(data_of(mark)["message"].split()[1]))
    }
    page = [e for e in events if e["pid"] == marks[0]["pid"]]
    tasks = [e for e in page if e["name"] == "RunTask" and e["tid"] == marks[0]["tid"]]
    work: Counter[int] = Counter()
    for task in tasks:
        for frame in (spanned := frames(task["ts"], task.get("dur", 0))):
            work[frame] += task.get("tdur", 0) / 1000 / len(spanned)
    clicks = [e for e in page if e["name"] == "EventDispatch" and data_of(e)["type"] == "click"]
    dropped = {frames(e["ts"], 0)[0] for e in page if e["name"] == "DroppedFrame"}
    taps = tap_times(page)
    return {
        "taps": len(taps),
        "tap median": statistics.median(taps),
        "tap worst": max(taps),
        "handler worst": max(click["tdur"] for click in clicks) / 1000,
        "frames": len(flying),
        "dropped": len(dropped & flying),
        "work a frame": statistics.mean(work[frame] for frame in flying),
        "long tasks": sum(task.get("tdur", 0) > LONG_TASK * 1000 for task in tasks),
        "longest": max(task.get("tdur", 0) for task in tasks) / 1000,
    }


def frames(start: float, length: float) -> range:
    """The numbers of those that a stretch of so many microseconds touches."""
    return range(int(start / 1000 / FRAME), int((start + length) / 1000 / FRAME) + 1)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", nargs="+", default=list(koloda.GAMES), choices=koloda.GAMES)
    parser.add_argument("--taps", type=int, default=20, help="in each game")
    parser.add_argument("--slower", type=float, default=4, help="times that the CPU is slowed")
    parser.add_argument("--plant", type=int, default=0, help="milliseconds added to each tap")
    parser.add_argument("--trace", type=Path, help="a folder for traces, which DevTools opens")
    how = parser.parse_args()
    smooth = True
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        if not (path := find_chromium(playwright)):
            print("No Chromium: set KOLODA_CHROMIUM, or run `playwright install chromium`.")
            return 2
        with Server(Path(folder), lazy=True) as server, launch(playwright, path) as browser:
            for at, game in enumerate(how.games):
                found = measure(play(browser, server.url, game, how))
                if not at:
                    print(f"{'times in ms':12}", *found, sep="  ")
                row = (f"{round(value, 1):{len(name)}g}" for name, value in found.items())
                print(f"{game:12}", *row, sep="  ", flush=True)
                smooth &= found["tap worst"] <= TAP_LIMIT and not found["dropped"]
    print("Smooth." if smooth else f"A tap took over {TAP_LIMIT} ms, or a frame was dropped.")
    return 0 if smooth else 1


if __name__ == "__main__":
    sys.exit(main())
