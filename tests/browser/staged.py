"""Shows the page any position at once: the library plays up to it, and a mock socket sends it."""

import json
from collections.abc import Callable
from typing import Any

from playwright.sync_api import WebSocketRoute

import koloda
from browser.phone import Json, Phone

TABLE = "k7qm2xw9fh3tnb5d"
NAMES = {
    "en": "Masha Yaga Leshy Vasilisa Koschei Emelya Kolobok Sadko Kikimora Morozko Ivan Olga",
    "ru": "Маша Яга Леший Василиса Кощей Емеля Колобок Садко Кикимора Морозко Домовой Горыныч",
}


def played(name: str, until: Callable[[Json], object], **options: Any) -> koloda.Game:
    """The first game that comes to a view of seat 0 that is wanted."""
    for seed in range(200):
        game, bot = koloda.new(name, seed=seed, **options), koloda.bot("random", seed=1)
        while not (found := until(game.view(0).to_dict())) and not game.result:
            game.play(bot.choose(game.view(game.turn)))
        if found:
            return game
    raise AssertionError("the position never came up")


def state_of(
    game: koloda.Game,
    lang: str = "en",
    *,
    seats: dict[int, Json] | None = None,
    since: int | None = None,
    pace: str = "instant",
    **deal: Any,
) -> Json:
    """Seat 0's. With `since`, it continues from that move; `seats` and `deal` change its fields."""
    view = game.view(0)
    seen, result = view.to_dict(), game.result
    people = [
        {"player": f"p{seat + 1}", "kind": "bot" if seat else "person", "name": name}
        | {
            "level": koloda.LEVELS[(seat + 1) % len(koloda.LEVELS)] if seat else None,
            "portrait": None if seat else 2,
        }
        | {"character": seat - 1 if seat else None, "you": not seat, "host": not seat}
        | {"team": seat % 2 if seen["options"].get("teams") else None, "present": True}
        | {"fool": False, "epaulettes": 0, "ready": False, "wins": 0, "losses": 0, "left": False}
        | {
            "stand_in": False,
            "stand_in_for": None,
            "forward": "off",
            "contributed": False,
            "can": [],
        }
        | (seats or {}).get(seat, {})
        for seat, name in enumerate(NAMES[lang].split()[: seen["players"]])
    ]
    names = [person["name"] for person in people]
    events = view.events(since) if since is not None else view.events(0)[-40:]
    cards = [move for move in seen["legal_moves"] if move in seen["hand"]]
    outcome = result and {"winners": result.winners, "losers": result.losers}
    table = {"id": TABLE, "status": "over" if result else "playing", "game": seen["game"]}
    table |= {"options": seen["options"], "clock": 0, "strict": False, "pace": pace, "hints": False}
    table |= {"gentle": False, "deals": 0, "draws": 0, "cut_offered": False, "onlookers": 0}
    scored = [
        person | {"fool": seat in result.losers} if result else person
        for seat, person in enumerate(people)
    ]
    return {
        "type": "state",
        "version": seen["move"],
        "notices": [],
        "you": {"host": True, "seats": [0], "can": ["say"], "cannot_sit": None},
        "table": table | {"seats": scored, "held_up": None},
        "deal": {"id": f"{seen['game']}{id(game)}", "number": 1, "game": seen["game"]}
        | {"seats": people, "yours": [0], "seat": 0, "asked": [0] * (seen["turn"] == 0)}
        | {"view": seen, "headline": view.headline(lang, names), "continues": since is not None}
        | {"events": [e.to_dict() | {"text": e.say(lang, names, 0)} for e in events]}
        | {"picks": {card: {"more": [], "moves": [card]} for card in cards}, "waiting": []}
        | {"passing": False, "clock": None, "absent": [], "hints": False, "can_take_back": False}
        | {"can_redo": False}
        | {"practice": True, "gentle": False, "commitment": None, "wants_entropy": False}
        | {"outcome": outcome and outcome | {"places": [], "stalled": False, "gave_up": None}}
        | {"proof": None, "record": None, "bot_moves": [], "cut_by": None}
        | deal,
    }


class Stage:
    """A phone at a table with no server behind its socket."""

    def __init__(self, phone: Phone, **settings: str) -> None:
        self.phone, self.sockets = phone, list[WebSocketRoute]()
        kept = json.dumps(json.dumps(settings))
        phone.context.add_init_script(
            f"if (location.host) localStorage['koloda.settings'] ??= {kept}"
        )
        phone.page.route_web_socket("**/socket", self._open)
        phone.visit(TABLE)
        phone.until(lambda: self.sockets)

    def _open(self, socket: WebSocketRoute) -> None:
        def answer(message: str | bytes) -> None:
            if json.loads(message)["type"] == "ping":
                socket.send('{"type": "pong"}')

        socket.on_message(answer)
        self.sockets.append(socket)

    def show(self, state: Json) -> None:
        self.sockets[-1].send(json.dumps(state))
        self.phone.heard.append(state)
        self.phone.until(self.phone.caught_up)
