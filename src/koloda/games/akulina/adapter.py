"""Akulina in players' words."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from koloda.cards import bits_of, mask_of
from koloda.engine import adapter
from koloda.engine.knowledge import SeatKnowledge
from koloda.engine.position import Position
from koloda.engine.rules import Settings
from koloda.engine.state import NOBODY
from koloda.errors import IllegalMoveError, whole_number
from koloda.games.akulina.kernel import Sight, State, mates, neighbour
from koloda.locales import Phrase, say
from koloda.moves import PULLS, Move


class Adapter(adapter.Adapter):
    cards = PULLS
    verbs = ("pull",)
    places = ("discard",)
    position_keys = ("opening_pulls",)

    def refusal(self, sight: Sight, move: Move) -> IllegalMoveError:
        own = move.word == "lay" and move.card and sight.hand >> move.card.code & 1
        if own and sight.turn != NOBODY:
            return IllegalMoveError("illegal.akulina.own_card")
        return super().refusal(sight, move)

    def why_not(self, sight: Sight, move: Move) -> Phrase:
        if sight.seat != sight.turn:
            return super().why_not(sight, move)
        return Phrase("illegal.akulina.fan", count=sight.counts[neighbour(sight)])

    def check_position(self, position: Position, settings: Settings) -> Position:
        """Unless told, the opening round is still to come if a hand has a pair."""
        table = self.blank_state(settings)
        named = [mask_of(hand) & ~position.unseen for hand in position.hands]
        has_pair = any(mates(table, card) & hand for hand in named for card in bits_of(hand))
        has_pair |= bool(position.unseen and not position.discard)
        holding = sum(1 for hand in position.hands if hand)
        pulls = position.extras.get("opening_pulls", holding * (has_pair and table.opening_round))
        extras = {"opening_pulls": whole_number("opening_pulls", pulls, 0, settings.players)}
        return replace(super().check_position(position, settings), extras=extras)

    def arrange(self, state: State, position: Position) -> None:
        super().arrange(state, position)
        state.opening_pulls = position.extras["opening_pulls"]

    def round_start(self, sight: Sight, position: Position) -> Position:
        extras = {"opening_pulls": sight.opening_pulls}
        return replace(super().round_start(sight, position), extras=extras)

    def kept_apart(self, sight: Sight, card: int) -> int:
        return 0 if sight.opening_pulls else mates(sight, card)

    def phase(self, sight: Sight) -> str:
        return "pull"

    def table(self, knowledge: SeatKnowledge) -> dict[str, Any]:
        sight = knowledge.sight
        return {
            "neighbour": None if sight.turn == NOBODY else neighbour(sight),
            "opening_pulls": sight.opening_pulls,
            "pairs": sight.discard.bit_count() // 2,
        }

    def lines(self, table: Mapping[str, Any], lang: str, names: Sequence[str]) -> list[str]:
        if table["opening_pulls"]:
            lines = [say("table.akulina.opening", lang, count=table["opening_pulls"])]
        else:
            lines = [say("table.akulina.pairs", lang, count=table["pairs"])]
        if table["neighbour"] is not None:
            lines.append(say("table.akulina.neighbour", lang, name=names[table["neighbour"]]))
        return lines
