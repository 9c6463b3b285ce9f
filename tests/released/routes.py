"""Every HTTP route, with its refusals, and the metrics after them."""

import json
import time
from contextlib import ExitStack, suppress
from http.client import HTTPConnection, HTTPException

import httpx
from prometheus_client.parser import text_string_to_metric_families
from serving import LAN_ADDRESS, PATIENCE, Server
from websockets.exceptions import InvalidStatus

from .commands import ENDING
from .pins import shape

NO_SUCH = "aaaaaaaaaaaaaaaa"
_HEADERS = (
    "content-type",
    "cache-control",
    "content-security-policy",
    "referrer-policy",
    "x-content-type-options",
    "cross-origin-resource-policy",
    "content-disposition",
    "x-accel-buffering",
)
_SOMETIMES = ("etag", "retry-after")  # only whether they are there
_CAPACITY = 20
_LIMITS = f"off,tables=4,capacity={_CAPACITY}"


class _Tour:
    def __init__(self, server, http):
        self.server, self.http, self.found = server, http, {}
        self.names = {"NO_SUCH": NO_SUCH}

    def ask(self, line, who=None, note="", whole=False, **more):
        """Note the answer: all of a refusal or of a `whole` one, and otherwise its shape."""
        method, path = line.split()
        for name, value in self.names.items():
            path = path.replace(name, value)
        if who:
            more["headers"] = {"authorization": f"Bearer {who.token}"} | more.get("headers", {})
        deadline = time.monotonic() + 5 * PATIENCE
        while (answer := self.http.request(method, path, **more)).status_code == 503:
            assert time.monotonic() < deadline, answer.text  # the coach is compiling
        headers = {
            key: self._plain(answer.headers[key]) for key in _HEADERS if key in answer.headers
        }
        headers |= {key: True for key in _SOMETIMES if key in answer.headers}
        kept = {"status": answer.status_code, "headers": headers}
        if "ndjson" in headers.get("content-type", "") and answer.content:
            lines = [json.loads(line) for line in answer.text.splitlines()]
            kept["shape"] = shape(lines[-1])
        elif "json" in headers.get("content-type", "") and answer.content:
            body = json.loads(self._plain(answer.text))
            if answer.status_code == 429:
                kept["code"] = body["code"]  # its text counts the seconds
            elif whole or answer.is_error:
                kept["body"] = body
            else:
                kept["shape"] = shape(body)
        key = " ".join(filter(None, (line, who and "with a token", note)))
        assert key not in self.found
        self.found[key] = kept
        return answer

    def _plain(self, text):
        for name, value in self.names.items():
            text = text.replace(value, name).replace(f"-{value[:6]}.", f"-{name}.")
        return text.replace(f":{self.server.port}", ":PORT").replace(
            f" {self.server.port}", " PORT"
        )


def everything(folder):
    """It has a server to itself, which it opens to the network and takes to its limits."""
    with (
        Server(folder, "--limits", _LIMITS, pace="instant", secret="5e" * 32, lazy=True) as server,
        httpx.Client(base_url=server.url, timeout=5 * PATIENCE, trust_env=False) as http,
    ):
        tour = _Tour(server, http)
        masha, petya = server.client(), server.client()
        _pages(tour)
        _new_tables(tour, masha)
        _a_deal(tour, masha, petya)
        _study(tour, masha)
        _sharing(tour, masha)
        _other_methods(tour, masha)
        http.get("/health")  # so that the last of them has been counted
        metrics = _metrics(http.get("/metrics").text)
        return {"routes": tour.found, "metrics": metrics, "when full": _fill(server)}


def _pages(tour):
    ask = tour.ask
    for path in ("/", "/NO_SUCH", "/index.html", "/art/cards.js", "/health", "/metrics"):
        ask(f"GET {path}")
    for path in ("/nothing.js", "/api/nothing", "/api/catalogue/", "/docs", "/api/nothing?lang=ru"):
        ask(f"GET {path}")
    ask("GET /metrics", note="forwarded", headers={"x-forwarded-for": LAN_ADDRESS})
    for query in ("", "?lang=ru", "?lang=xx"):
        answer = ask(f"GET /api/catalogue{query}", whole=True)
        del tour.found[f"GET /api/catalogue{query}"]["body"]["version"]
    ask("GET /api/catalogue", note="again", headers={"if-none-match": answer.headers["etag"]})
    for query in ("", "?lang=ru", "?part=study"):
        phrases = ask(f"GET /api/strings{query}").json()  # the page's own are its own business
        shared = {key: text for key, text in phrases.items() if key.startswith(("game.", "move."))}
        tour.found[f"GET /api/strings{query}"]["shape"] = shape(shared)
    ask("GET /api/strings?part=nothing")
    for game in ("podkidnoy", "prostoy", "nine", "akulina", "drunkard", "Durak?lang=ru", "poker"):
        ask(f"GET /api/rules/{game}")
    for game in ("durak", "nine?lang=ru", "poker"):
        ask(f"GET /api/lessons/{game}")


def _new_tables(tour, masha):
    ask, post = tour.ask, "POST /api/tables"
    ask(post, json={"game": "nine"})
    ask(post, note="a short token", headers={"authorization": "Bearer abc"}, json={"game": "nine"})
    ask(post, masha, "from another site", headers={"origin": "http://elsewhere.test"}, json={})
    ask(f"{post}?lang=ru", masha, json={})
    for note, body in (("not JSON", "{"), ("too large", " " * 5000), ("nested", "[" * 99)):
        ask(post, masha, note, content=body)
    bodies = [[], {}, {"game": "poker"}, {"game": 5}, {"from": 5}, {"from": {}}]
    bodies += [
        {"game": "durak", field: value}
        for field, values in {
            "name": [5, "x" * 21],
            "start": [1, None],
            "level": ["genius"],
            "players": [0, 7, "2", 2.0],
            "options": [[], {"nonsense": 1}, {"cards": 37}, {"teams": True}],
            "clock": [601],
            "strict": ["yes"],
            "pace": ["quick"],
            "hints": [0],
            "gentle": [True],
        }.items()
        for value in values
    ]
    given = {"record": ENDING, "after": 0, "seat": 0}
    bodies += [{"from": given | odd} for odd in ({"after": 9}, {"seat": 5}, {"record": "game"})]
    bodies += [{"from": {"deal": NO_SUCH, "after": 0, "seat": 0}}]
    for number, body in enumerate(bodies):  # a refused table may count against the limit
        ask(post, tour.server.client(f"{number:032}"), json.dumps(body), json=body)


def _a_deal(tour, masha, petya):
    ask = tour.ask
    given = {"record": ENDING, "after": 0, "seat": 0}
    table = ask("POST /api/tables", masha, json={"from": given, "name": "Masha"}).json()["id"]
    masha.join(table)
    deal = masha.until(lambda state: state["deal"]["asked"])["deal"]["id"]
    tour.names |= {"TABLE": table, "DEAL": deal}
    ask("POST /api/tables/TABLE/hint", masha, whole=True)
    ask("POST /api/tables/TABLE/hint?lang=ru", masha, whole=True)
    ask("POST /api/tables/TABLE/hint", petya, "of an onlooker")
    ask("POST /api/tables/TABLE/hint")
    ask("POST /api/tables/NO_SUCH/hint", masha)
    ask("GET /api/tables", masha, "in play")
    for route in ("records", "replays", "reviews"):
        ask(f"GET /api/{route}/DEAL", note="in play")
    masha.move("QS")
    masha.until(lambda state: state["deal"]["asked"])
    masha.ask("give_up", deal=1)
    masha.ask("give_up", deal=1)  # an error, for the metrics
    ask("POST /api/tables/TABLE/hint", masha, "too late")
    ask("GET /api/tables", masha)
    ask("GET /api/tables", petya, "of a stranger", whole=True)
    ask("GET /api/tables")
    ask("GET /api/records/DEAL")
    ask("GET /api/records/NO_SUCH")
    ask("POST /api/tables", masha, "on", json={"from": {"deal": deal, "after": 0, "seat": 1}})
    for _ in range(4):
        petya.open_table("nine")
    ask("POST /api/tables", petya, "too many", json={"game": "nine"})
    try:
        petya.dial(table, origin="http://elsewhere.test")
    except InvalidStatus as refused:
        tour.found["a socket from another site"] = refused.response.status_code


def _study(tour, masha):
    ask = tour.ask
    for query in ("", "?seat=1&open=1&move=1&lang=ru", "?seat=9", "?move=x"):
        ask(f"GET /api/replays/DEAL{query}")
    ask("GET /api/reviews/DEAL")
    for route in ("replays", "reviews"):
        ask(f"POST /api/{route}", content=ENDING)
        ask(f"POST /api/{route}", note="no record", content="game = 5")
        ask(f"POST /api/{route}", note="too large", content=" " * (256 * 1024 + 1))
    ask("POST /api/reviews", note="of chance", content='game = "akulina"\nseed = 1')
    for path in ("", "?day=2027-01-31", "?day=soon", "/1", "/1?solution=1", "/1?moves=flip", "/0"):
        ask(f"GET /api/puzzles{path}")


def _sharing(tour, masha):
    ask = tour.ask
    paths = ("/api/site", "/api/tables/TABLE/share", "/api/tables/TABLE/qr.svg")
    for path in (*paths, "/api/tables/NO_SUCH/share", "/api/tables/NO_SUCH/qr.svg"):
        ask(f"GET {path}", whole=True)
    elsewhere = {"host": "cards.test"}
    ask("GET /api/tables/TABLE/share", note="by a name", whole=True, headers=elsewhere)
    ask("POST /api/network")
    ask("POST /api/network", masha, "by a name", headers=elsewhere)
    ask("POST /api/network", masha, whole=True)
    for path in paths:
        ask(f"GET {path}", note="when open", whole=True)


def _other_methods(tour, masha):
    paths = ("/", "/TABLE", "/art/cards.js", "/health", "/metrics", "/api/catalogue", "/api/tables")
    for path in (*paths, "/api/records/DEAL", "/nothing"):
        for method in ("HEAD", "PUT", "OPTIONS"):
            tour.ask(f"{method} {path}", masha)
    for path in ("/", "/health", "/api/catalogue", "/api/nothing"):
        tour.ask(f"POST {path}", masha)
    for path in ("network", "replays", "tables/TABLE", "tables/TABLE/hint", "tables/TABLE/socket"):
        tour.ask(f"GET /api/{path}", masha)


def _fill(server):
    """A full server may hang up before it has read the request, so that it must be asked again."""
    with ExitStack() as held:
        for _ in range(10 * _CAPACITY):
            connection = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
            held.callback(connection.close)
            with suppress(OSError, HTTPException):
                connection.request("GET", "/health")
                answer = connection.getresponse()
                if (found := [answer.status, json.load(answer)])[0] != 200:
                    return found
    return "nobody was told that it is full"


def _metrics(text):
    """Each with its type, and its samples' names and labels."""
    found = {}
    for family in text_string_to_metric_families(text):
        if family.name.startswith("koloda_"):
            found[family.name] = samples = {"type": family.type}
            for name, labels, *_ in family.samples:
                if labels.get("status") != "503":
                    labels = labels | ({"version": "VERSION"} if "version" in labels else {})
                    samples[" ".join([name, *(f"{k}={v}" for k, v in sorted(labels.items()))])] = 1
    return found
