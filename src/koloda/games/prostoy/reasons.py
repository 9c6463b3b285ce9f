"""What can speak for a move in Prostoy."""

from collections.abc import Iterator

from koloda.cards import CARDS, Card, cards_of
from koloda.engine.bits import bit, count, same_ranks
from koloda.engine.game import View
from koloda.engine.interface import sight_of
from koloda.games.fool import reasons as fool
from koloda.games.fool.kernel import DEFEND
from koloda.games.prostoy.kernel import pairs_allowed, six_of_trumps
from koloda.locales import Phrase
from koloda.moves import Move


def reasons(view: View, move: Move) -> Iterator[Phrase]:
    sight = sight_of(view)
    if move.word == "swap":
        six, card = CARDS[six_of_trumps(sight)], CARDS[sight.trump_card]
        if card > six:
            yield Phrase("reason.swap", six=six, card=card)
    elif move.word == "take":
        yield from fool.for_taking(view)
    elif move.card and sight.phase == DEFEND:
        yield from fool.cheap_cover(view, move.card)
    elif move.card:
        yield from _for_leading(view, move.card)


def _for_leading(view: View, card: Card) -> Iterator[Phrase]:
    sight = sight_of(view)
    yield from fool.hard_to_beat(view, card, sight.defender)
    rank = same_ranks(bit(card.code))
    mates = sight.hand & rank & ~bit(card.code)
    if count(sight.table & rank) % 2:
        yield Phrase("reason.makes_pair", card=card)
    elif mates and not sight.table and pairs_allowed(sight.hand, sight.counts[sight.defender]):
        yield Phrase("reason.starts_pair", card=card, mate=cards_of(mates)[0])
    yield from fool.cheap_attack(view, card)
