"""What the play so far says about the hidden cards.

A card that has not been seen is in the pack, or has been drawn and kept. Players keep high cards,
and use a card when it is called for, but how faithfully depends on the player: a strong one often
takes rather than spend a trump. The figures are log-odds, fitted to games of `master` and `casual`.
"""

from dataclasses import dataclass
from decimal import Context, Decimal
from functools import cache

from koloda.bots.search.new_world import blank_world
from koloda.bots.search.public_knowledge import notice
from koloda.bots.search.world import World
from koloda.engine.bits import ACE, SIX, has, rank_of, suit_of, whole_suit
from koloda.engine.events import TABLE
from koloda.engine.game import View
from koloda.engine.interface import knowledge_of, sight_of

_SETTLED = 7  # bouts, after which a hand is mostly cards that were chosen to be kept


@cache
def _exp(power: float) -> float:
    """Alike on every platform, as `math.exp` is not. Products of odds often tie to the last bit."""
    return float(Context(prec=40).exp(Decimal.from_float(power)))


@dataclass(frozen=True)
class PlayerModel:
    """How much less likely a card is to be in such a player's hand."""

    six_at_first: float  # a plain six against a plain ace
    six_later: float
    plain_later: float  # a plain ace against a trump
    unlikely: tuple[float, float]  # after a hint that they lack it: a plain card, and a trump
    doubtful: tuple[float, float]

    def odds(self, world: World, seat: int, card: int) -> float:
        late = min(1.0, world.rounds / _SETTLED)
        is_trump, against = suit_of(card) == world.trump, 0.0
        if world.rounds and not is_trump:
            six = self.six_at_first + late * (self.six_later - self.six_at_first)
            against = six * (ACE - rank_of(card)) / (ACE - SIX) + self.plain_later * late**2
        if has(world.unlikely[seat], card):
            against += self.unlikely[is_trump]
        elif has(world.doubtful[seat], card):
            against += self.doubtful[is_trump]
        return _exp(-against)


BY_NET = PlayerModel(0.0, 1.1, 0.7, unlikely=(1.8, 0.2), doubtful=(0.8, 0.4))
BY_CASUAL = PlayerModel(0.5, 2.0, 0.0, unlikely=(3.4, 3.4), doubtful=(1.0, 1.4))


def has_hoarded(view: View) -> bool:
    """Whether someone else has played a trump that they had seemed to lack."""
    known = blank_world(view.rules)
    known.trump = sight_of(view).trump
    for note in knowledge_of(view).notes():
        laid = note.seat != view.seat and note.route() == (note.seat, TABLE)
        hidden_trumps = note.cards & whole_suit(known.trump) & ~known.exposed
        if laid and hidden_trumps & known.unlikely[note.seat]:
            return True
        notice(known, note.kind, note.seat, note.cards, note.other, note.at)
    return False
