"""Prostoy in players' words."""

from koloda.cards import CARDS
from koloda.engine.bits import has
from koloda.games.fool.adapter import FoolAdapter
from koloda.games.fool.kernel import LEAD, TAKE
from koloda.games.prostoy.kernel import DONE, SWAP, Sight, six_of_trumps
from koloda.locales import Phrase
from koloda.moves import WORDS, Move


class Adapter(FoolAdapter):
    words = {TAKE: WORDS["take"], DONE: WORDS["done"], SWAP: WORDS["swap"]}  # noqa: RUF012
    verbs = ("lay", "take", "done", "swap")

    def phase(self, sight: Sight) -> str:
        return "finish_lead" if sight.phase == LEAD and sight.laid else super().phase(sight)

    def why_not(self, sight: Sight, move: Move) -> Phrase:
        if move.word == "swap":
            return self._why_not_swap(sight)
        if sight.seat != sight.turn:
            return super().why_not(sight, move)
        if sight.phase != LEAD:
            if move.card:
                return self.does_not_beat(sight, move.card)
            return Phrase("illegal.fool.beat_or_take")
        if move.word == "take":
            return Phrase("illegal.fool.not_defender")
        if move.card is None:
            return Phrase("illegal.prostoy.unfinished" if sight.laid else "illegal.fool.lead_first")
        next_size = sight.laid + 1 + sight.laid % 2
        if sight.counts[sight.defender] < next_size <= 5:
            return Phrase("illegal.prostoy.too_many", count=sight.counts[sight.defender])
        return Phrase("illegal.prostoy.no_lead", card=move.card)

    def _why_not_swap(self, sight: Sight) -> Phrase:
        if not sight.swap_six:
            return Phrase("illegal.prostoy.no_swaps")
        if not sight.pack:
            return Phrase("illegal.prostoy.trump_gone")
        if not has(sight.hand, six_of_trumps(sight)):
            return Phrase("illegal.not_held", card=CARDS[six_of_trumps(sight)])
        return Phrase("illegal.prostoy.mid_lead")
