"""A server's `state`, checked and put in the shape that the rest of the terminal uses."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from koloda import bot_moves
from koloda.engine.game import View
from koloda.engine.rules import Rules
from koloda.engine.transport import unpack_view
from koloda.errors import KolodaError
from koloda.games import rules
from koloda.score import Score, seats_as_players
from koloda.table.protocol import MOST_SEATS
from koloda.terminal.remote.connection import Message

_LONGEST_NAME, _LONGEST_LINE = 210, 500  # characters; an emoji can have ten


def _name(seat: Message) -> str:
    return str(seat["name"] or "")[:_LONGEST_NAME]


class Deal:
    def __init__(self, deal: Message) -> None:
        self.number = int(deal["number"])
        self.rules = rules(deal["game"])
        self.names = [_name(seat) for seat in deal["seats"]]
        self.tags = [_tags(seat) for seat in deal["seats"]]
        self.asked = deal["seat"] is not None and deal["seat"] in deal["asked"]
        self.playing = bool(deal["yours"])
        self.over = deal["outcome"] is not None
        self.gave_up = self.over and deal["outcome"]["gave_up"] is not None
        self.headline = str(deal["headline"])
        self.commitment = str(deal["commitment"]) if deal["wants_entropy"] else None
        self.bot_moves = bot_moves.read(deal.get("bot_moves"))
        self.stood_in = any(deal["seats"][seat]["stand_in"] for seat in deal["yours"])
        self.replaceable = [  # the others for whom this player may put in a bot
            at
            for at, seat in enumerate(deal["seats"])
            if "stand_in" in seat["can"] and not (seat["you"] or seat["stand_in"])
        ]
        self.seconds = float(deal["clock"]["left"]) if deal["clock"] else None
        self._packed = deal.get("packed")

    @cached_property
    def view(self) -> View | None:
        """None until the cards are dealt."""
        if self._packed is None:
            return None
        view = unpack_view(self.rules, self._packed)
        if view.players != len(self.names):
            raise KolodaError("terminal.error.garbled")
        return view


def _tags(seat: Message) -> list[str]:
    marks = {
        "bot": seat["kind"] == "bot" or seat["stand_in"],
        "away": not seat["present"],
        "fool": seat["fool"],
    }
    return [tag for tag, marked in marks.items() if marked]


@dataclass(frozen=True)
class Seat:
    """A place for the next deal."""

    name: str
    kind: str  # "person", "bot" or "open"
    you: bool
    present: bool
    ready: bool


@dataclass(frozen=True)
class Suggestion:
    """Another level for the bots in these seats."""

    level: str
    seats: tuple[int, ...]
    text: str


@dataclass(frozen=True)
class State:
    rules: Rules
    between_deals: bool
    host: bool
    can: frozenset[str]
    seats: tuple[Seat, ...]
    score: Score
    deal: Deal | None
    held_up: str = ""  # whom the table has long been waiting for
    notices: tuple[str, ...] = ()
    suggestion: Suggestion | None = None

    @property
    def mine(self) -> Seat | None:
        return next((seat for seat in self.seats if seat.you), None)


def _score(table: Message) -> Score:
    seats = dict(zip(seats_as_players(len(table["seats"])), table["seats"], strict=True))
    fool = next((player for player, seat in seats.items() if seat["fool"]), None)
    return Score(
        table["game"],
        wins={player: int(seat["wins"]) for player, seat in seats.items()},
        losses={player: int(seat["losses"]) for player, seat in seats.items()},
        draws=int(table["draws"]),
        fool=fool,
        epaulettes=0 if fool is None else int(seats[fool]["epaulettes"]),
    )


def _suggestion(sent: Message) -> Suggestion:
    level, text = str(sent["level"])[:_LONGEST_NAME], str(sent["text"])[:_LONGEST_LINE]
    return Suggestion(level, tuple(map(int, sent["seats"][:MOST_SEATS])), text)


def read_state(message: Message) -> State:
    try:
        table, you = message["table"], message["you"]
        seats: list[dict[str, Any]] = table["seats"]
        return State(
            rules(table["game"]),
            table["status"] in ("lobby", "over"),
            bool(you["host"]),
            frozenset(you["can"]),
            tuple(
                Seat(_name(seat), seat["kind"], seat["you"], seat["present"], seat["ready"])
                for seat in seats
            ),
            _score(table),
            None if message["deal"] is None else Deal(message["deal"]),
            str(table["held_up"]["text"])[:_LONGEST_LINE] if table.get("held_up") else "",
            tuple(str(notice["text"])[:_LONGEST_LINE] for notice in message.get("notices", ())),
            _suggestion(table["suggestion"]) if table.get("suggestion") else None,
        )
    except KolodaError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise KolodaError("terminal.error.garbled") from error
