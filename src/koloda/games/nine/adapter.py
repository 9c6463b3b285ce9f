"""Nine in players' words."""

from collections.abc import Mapping, Sequence
from typing import Any

from koloda.cards import CARDS, RANKS, SUITS, Card, cards_of, mask_of, spell
from koloda.engine import adapter
from koloda.engine.bits import NINE, card_of, has, next_to, rank_of, suit_of, whole_rank, whole_suit
from koloda.engine.knowledge import SeatKnowledge
from koloda.engine.notes import Kind
from koloda.engine.position import Position
from koloda.engine.rules import Settings
from koloda.engine.view import names_of
from koloda.errors import KolodaError
from koloda.games.nine.kernel import PASS, Sight, opening_card
from koloda.locales import Phrase, say
from koloda.moves import WORDS, Move


class Adapter(adapter.Adapter):
    words = {PASS: WORDS["pass"]}  # noqa: RUF012
    verbs = ("lay", "pass")
    places = ("table",)
    cards_choose_leader = True

    def why_not(self, sight: Sight, move: Move) -> Phrase:
        if sight.seat != sight.turn:
            return super().why_not(sight, move)
        if move.card is None:
            return Phrase("illegal.nine.must_lay", cards=cards_of(sight.legal))
        if not sight.table and has(sight.in_play, opening_card(sight)):
            return Phrase("illegal.nine.opening", card=CARDS[opening_card(sight)])
        nine = card_of(NINE, suit_of(move.card.code))
        if not has(sight.table, nine):
            return Phrase("illegal.nine.closed", card=move.card, nine=CARDS[nine])
        return Phrase("illegal.nine.gap", card=move.card, before=_towards_nine(move.card))

    def beginners_move(self, sight: Sight, moves: Sequence[Move]) -> Move | None:
        """Open every row that can be opened, and never think of whom a card helps."""
        return next((move for move in moves if move.startswith(RANKS[NINE])), moves[0])

    def check_position(self, position: Position, settings: Settings) -> Position:
        rows = mask_of(position.table)
        joined = rows & whole_rank(NINE)
        while grown := next_to(joined) & rows & ~joined:
            joined |= grown
        if loose := cards_of(rows & ~joined):
            raise KolodaError("error.position.loose", cards=loose)
        opening = CARDS[opening_card(self.blank_state(settings))]
        for seat, hand in enumerate(position.hands):
            if not rows and opening in hand and position.leader not in (None, seat):
                raise KolodaError("error.position.opening", card=opening, seat=seat)
        return super().check_position(position, settings)

    def table(self, knowledge: SeatKnowledge) -> dict[str, Any]:
        sight = knowledge.sight
        laid: list[Card] = []
        passed_at: list[int | None] = [None] * sight.players
        for note in knowledge.notes():
            if note.kind in (Kind.LAY, Kind.PLACED):
                laid += cards_of(note.cards)
            elif note.kind == Kind.PASS:
                passed_at[note.seat] = len(laid)
        rows = {
            suit: names_of(cards_of(sight.table & whole_suit(number)))
            for number, suit in enumerate(SUITS)
        }
        lowest = min(cards_of(sight.in_play)[0], CARDS[card_of(NINE, 0)])
        return {
            "ranks": list(RANKS[rank_of(lowest.code) :]),
            "rows": rows,
            "laid": names_of(laid),
            "passed_at": passed_at,
        }

    def lines(self, table: Mapping[str, Any], lang: str, names: Sequence[str]) -> list[str]:
        def cell(card: Card, row: list[str]) -> str:
            return f"{spell([card], lang) if card in row else '·':>3}"

        return [say("table.nine.rows", lang)] + [
            " ".join(cell(Card(rank + suit), row) for rank in table["ranks"])
            for suit, row in table["rows"].items()
        ]


def _towards_nine(card: Card) -> Card:
    return CARDS[card.code + (4 if rank_of(card.code) < NINE else -4)]
