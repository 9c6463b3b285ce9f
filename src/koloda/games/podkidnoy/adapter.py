"""Podkidnoy in players' words."""

from typing import Any

from koloda.cards import CARDS, Card, bits_of
from koloda.engine.bits import card_of, first_bits, has, rank_of, same_ranks, whole_suit
from koloda.engine.knowledge import SeatKnowledge
from koloda.engine.notes import Kind
from koloda.games.fool.adapter import FoolAdapter
from koloda.games.fool.kernel import ADD, DEFEND, LEAD, TAKE
from koloda.games.podkidnoy.kernel import (
    PASS,
    SHOW,
    TRANSFER,
    Sight,
    attack_limit,
    has_room,
    side_of,
)
from koloda.locales import Phrase
from koloda.moves import TRANSFERS, WORDS, Move


class Adapter(FoolAdapter):
    words = {TAKE: WORDS["take"], PASS: WORDS["pass"]}  # noqa: RUF012
    verbs = ("lay", "take", "pass", "transfer", "show")
    cards_choose_leader = True

    def unnamed_moves(self, actions: int, table: Sight) -> list[Move]:
        rank = rank_of(table.attack[0])
        return self.moves(actions & first_bits(TRANSFER), table) + [
            WORDS["show"] if action == SHOW else TRANSFERS[card_of(rank, action - TRANSFER)]
            for action in bits_of(actions & ~first_bits(TRANSFER))
        ]

    def why_not(self, sight: Sight, move: Move) -> Phrase:
        if move.word in ("transfer", "show") and not sight.transfer:
            return Phrase("illegal.podkidnoy.no_transfers")
        if move.word == "show" and not sight.show_trump:
            return Phrase("illegal.podkidnoy.no_showing")
        if sight.phase == LEAD:
            if sight.seat != sight.turn:
                return super().why_not(sight, move)
            return Phrase("illegal.fool.lead_first")
        if sight.seat == sight.defender:
            return self._why_not_defend(sight, move)
        if move.word in ("take", "transfer", "show"):
            return Phrase("illegal.fool.not_defender")
        if has(side_of(sight, sight.defender), sight.seat):
            return Phrase("illegal.podkidnoy.partner")
        if move.card and not has(sight.attackers, sight.seat):
            return Phrase("illegal.podkidnoy.not_attacker")
        if move.card and not has(same_ranks(sight.table), move.card.code):
            return Phrase("illegal.podkidnoy.no_match", card=move.card)
        if move.card and not has_room(sight):
            if sight.laid >= attack_limit(sight):
                return Phrase("illegal.podkidnoy.limit", count=attack_limit(sight))
            return Phrase("illegal.podkidnoy.no_room")
        return Phrase("illegal.not_your_turn")

    def _why_not_defend(self, sight: Sight, move: Move) -> Phrase:
        if sight.phase != DEFEND:
            return Phrase("illegal.podkidnoy." + ("taken" if sight.phase == ADD else "all_beaten"))
        if move.word == "show":
            return self._why_not_show(sight)
        if move.card is None:
            return Phrase("illegal.fool.beat_or_take")
        if move.word == "transfer":
            return self._why_not_transfer(sight, move.card)
        if TRANSFERS[move.card.code] in self.moves(sight.legal, sight):
            why = self.does_not_beat(sight, move.card)
            return Phrase("illegal.podkidnoy.say_transfer", why=why, move=TRANSFERS[move.card.code])
        return self.does_not_beat(sight, move.card)

    def _why_not_transfer(self, sight: Sight, card: Card) -> Phrase:
        if sight.answered:
            return Phrase("illegal.podkidnoy.too_late")
        if rank_of(card.code) != rank_of(sight.attack[0]):
            return Phrase("illegal.podkidnoy.other_rank", card=card, attack=CARDS[sight.attack[0]])
        if sight.laid >= attack_limit(sight):
            return Phrase("illegal.podkidnoy.limit", count=attack_limit(sight))
        return Phrase("illegal.podkidnoy.too_few", count=sight.laid + 1)

    def _why_not_show(self, sight: Sight) -> Phrase:
        if sight.answered:
            return Phrase("illegal.podkidnoy.too_late")
        if not sight.hand & same_ranks(sight.table) & whole_suit(sight.trump):
            return Phrase("illegal.podkidnoy.nothing_to_show", attack=CARDS[sight.attack[0]])
        if sight.has_shown:
            return Phrase("illegal.podkidnoy.shown_once")
        if sight.laid == 1:
            return Phrase("illegal.podkidnoy.no_cards")
        return Phrase("illegal.podkidnoy.too_few", count=sight.laid)

    def table(self, knowledge: SeatKnowledge) -> dict[str, Any]:
        table, show = super().table(knowledge), Kind.SHOW
        table["lowest_trump"] = None
        for note in reversed(knowledge.opening_notes()):
            if note.kind is show:
                card = CARDS[note.cards.bit_length() - 1]
                table["lowest_trump"] = {"seat": note.seat, "card": str(card)}
                break
        return table
