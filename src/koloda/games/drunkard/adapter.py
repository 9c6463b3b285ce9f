"""Drunkard in players' words."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from koloda.cards import CARDS, Card, bits_of, read_cards, spell
from koloda.engine import adapter
from koloda.engine.knowledge import SeatKnowledge
from koloda.engine.notes import FACE_DOWN, FACE_UP
from koloda.engine.position import Position, read_list
from koloda.engine.rules import Settings
from koloda.errors import KolodaError, whole_number
from koloda.games.drunkard.kernel import FLIP, NO_CARD, Sight, State, put_on_table, put_under
from koloda.locales import say
from koloda.moves import WORDS


class Adapter(adapter.Adapter):
    words = {FLIP: WORDS["flip"]}  # noqa: RUF012
    verbs = ("flip",)
    places = ("table",)
    position_keys = ("laid_by", "hidden")
    piles = True
    lasting_wins = True

    def check_position(self, position: Position, settings: Settings) -> Position:
        """Cards left on the table need `laid_by`, a seat for each; `hidden` ones lie face down."""
        last = settings.players - 1
        seats = read_list("laid_by", position.extras.get("laid_by", ()))
        laid_by = [whole_number("laid_by", seat, 0, last) for seat in seats]
        hidden = read_cards(position.extras.get("hidden", ""))
        if len(laid_by) != len(position.table) or not set(hidden) <= set(position.table):
            raise KolodaError("error.position.laid_by")
        if position.leader not in (None, (settings.dealer + 1) % settings.players):
            raise KolodaError("error.position.first_flip")
        extras = {"laid_by": laid_by, "hidden": " ".join(hidden)}
        position = super().check_position(position, settings)
        return replace(position, extras={key: value for key, value in extras.items() if value})

    def arrange(self, state: State, position: Position) -> None:
        super().arrange(state, position)
        for seat, pile in enumerate(position.hands):
            state.hands[seat] = 0
            for card in pile:
                put_under(state, seat, card.code)
        state.table = 0
        hidden = position.extras.get("hidden", "").split()
        for card, seat in zip(position.table, position.extras.get("laid_by", ()), strict=True):
            put_on_table(state, seat, card.code, FACE_DOWN if card in hidden else FACE_UP)

    def rearrange(self, state: State, layout: Mapping[int | str, Sequence[Card]]) -> None:
        for seat in range(state.players):
            state.hands[seat] = 0
            for card in layout[seat]:
                put_under(state, seat, card.code)
        state.on_table[: state.laid] = [card.code for card in layout["table"]]
        state.remember_at = 0  # a circle of stand-ins would mean nothing

    def round_start(self, sight: Sight, position: Position) -> Position:
        hidden = [card for at, card in enumerate(position.table) if sight.shown[at] == NO_CARD]
        extras = {"laid_by": sight.laid_by[: len(position.table)], "hidden": hidden}
        return replace(position, extras=extras)

    def hand(self, state: State, seat: int) -> tuple[Card, ...]:
        pile, card = [], state.top[seat]
        for _ in range(state.hands[seat].bit_count()):
            pile.append(CARDS[card])
            card = state.under[card]
        return tuple(pile)

    def phase(self, sight: Sight) -> str:
        return "tie" if sight.ties else "flip"

    def table(self, knowledge: SeatKnowledge) -> dict[str, Any]:
        sight = knowledge.sight
        laid = zip(sight.laid_by[: sight.laid], sight.shown, strict=False)
        return {
            "cards": [
                {"seat": seat, "card": None if card == NO_CARD else str(CARDS[card])}
                for seat, card in laid
            ],
            "tied": list(bits_of(sight.flipping)) if sight.ties else [],
        }

    def lines(self, table: Mapping[str, Any], lang: str, names: Sequence[str]) -> list[str]:
        by_seat: dict[int, list[Card | None]] = {}
        for laid in table["cards"]:
            by_seat.setdefault(laid["seat"], []).append(laid["card"] and Card(laid["card"]))
        rows = [f"{names[seat]} {spell(cards, lang)}" for seat, cards in by_seat.items()]
        return [say("table.cards", lang, cards=rows)] if rows else []
