"""What can speak for a move in Prostoy."""

from collections.abc import Iterator, Sequence

from koloda.cards import CARDS, Card, cards_of, mask_of
from koloda.engine.bits import bit, count, has, repeated
from koloda.engine.game import View
from koloda.engine.interface import sight_of
from koloda.games.fool import reasons as fool
from koloda.games.fool.kernel import DEFEND
from koloda.games.prostoy.kernel import is_lead, six_of_trumps
from koloda.locales import Phrase
from koloda.moves import Move


def reasons(view: View, move: Move, then: Sequence[Move]) -> Iterator[Phrase]:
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
        yield from _for_leading(view, move.card, then)


def _for_leading(view: View, card: Card, then: Sequence[Move]) -> Iterator[Phrase]:
    sight = sight_of(view)
    lead = sight.table | bit(card.code) | mask_of(later.card for later in then if later.card)
    if is_lead(lead) and count(lead) == 3:
        one, mate, *_ = cards_of(repeated(lead))
        yield Phrase("reason.starts_pair", card=one, mate=mate)
    elif is_lead(lead) and count(lead) == 5:
        yield Phrase("reason.two_pairs")
    theirs = fool.may_hold(view, sight.defender)
    if sight.swap_six and sight.pack and has(theirs, six_of_trumps(sight)):
        theirs |= bit(sight.trump_card)
    yield from fool.hard_to_beat(view, card, theirs)
    yield from fool.cheap_attack(view, card)
