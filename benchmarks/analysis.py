"""How long a hint and a review take through a real server, and what another table notices.

python benchmarks/analysis.py [--games N]
"""

import argparse
import json
import statistics
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import koloda
from koloda.turns import play_out

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from serving import Server

BETWEEN_CHANGES = 0.02


def record(name, seed):
    game = koloda.new(name, seed=seed)
    play_out(game, [koloda.bot("casual", seed), koloda.bot("novice", seed)])
    return game.record().encode()


def review(client, text):
    began = time.perf_counter()
    answer = client.http("POST", "api/reviews", content=text)
    assert "review" in json.loads(answer.text.splitlines()[-1]), answer.text
    return time.perf_counter() - began


def hints(client, name):
    """Play a deal by its hints."""
    table = client.open_table(name, start=True)
    client.join(table)
    while True:
        client.until(lambda state: is_over(state) or is_asked(state))
        if is_over(client.state):
            return
        began = time.perf_counter()
        answer = client.http("POST", f"api/tables/{table}/hint")
        if answer.is_success:  # the table may have passed for this seat meanwhile
            yield time.perf_counter() - began
            client.move(answer.json()["move"], *answer.json()["then"])
        client.catch_up()


def is_over(state):
    return state["deal"] and state["deal"]["outcome"]


def is_asked(state):
    view = state["deal"] and state["deal"]["view"]
    return view and view["turn"] == view["seat"]


@contextmanager
def bystander(server):
    """Times stored changes at a table of its own, until the block ends."""
    client, times, done = server.client(), [], threading.Event()
    client.join(client.open_table("nine"))

    def keep_changing():
        while not done.wait(BETWEEN_CHANGES):
            began = time.perf_counter()
            assert client.ask("rename", name=f"Masha {len(times)}")["type"] == "ack"
            times.append(time.perf_counter() - began)

    thread = threading.Thread(target=keep_changing)
    thread.start()
    try:
        yield times
    finally:
        done.set()
        thread.join()


def tell(what, times):
    median, p99 = statistics.median(times), sorted(times)[len(times) * 99 // 100]
    figures = (
        f"median {1000 * median:.0f} ms, p99 {1000 * p99:.0f}, longest {1000 * max(times):.0f}"
    )
    print(f"{what}: {figures}, of {len(times)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=8, help="to review, of each Fool game")
    games = parser.parse_args().games
    names = ("podkidnoy", "prostoy")
    records = {name: [record(name, seed) for seed in range(games + 1)] for name in names}
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), "--limits", "off", pace="instant", seed=1, lazy=True) as server,
    ):
        client = server.client()
        for name in names:
            review(client, records[name].pop())  # this one waits for the kernels
        with bystander(server) as alone:
            time.sleep(3)
        with bystander(server) as beside:
            for name in names:
                tell(f"a review of {name}", [review(client, text) for text in records[name]])
                tell(f"a hint in {name}", [*hints(client, name), *hints(client, name)])
        tell("a change at another table, on an idle server", alone)
        tell("the same, meanwhile", beside)


if __name__ == "__main__":
    main()
