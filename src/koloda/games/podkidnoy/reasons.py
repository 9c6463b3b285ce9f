"""What can speak for a move in Podkidnoy."""

from collections.abc import Iterator, Sequence

from koloda.cards import CARDS, Card, bits_of, cards_of, mask_of
from koloda.engine.bits import bit, has, same_ranks
from koloda.engine.game import View
from koloda.engine.interface import sight_of
from koloda.engine.memory import union
from koloda.games.fool import reasons as fool
from koloda.games.fool.kernel import ADD, DEFEND, LEAD, beating
from koloda.games.podkidnoy.kernel import has_room, side_of
from koloda.locales import Phrase
from koloda.moves import Move

_QUEEN = Card("QC").code


def reasons(view: View, move: Move, then: Sequence[Move]) -> Iterator[Phrase]:
    sight = sight_of(view)
    if move.word == "take":
        yield from _known_danger(view)
        yield from fool.for_taking(view)
    elif move.word == "show":
        yield Phrase("reason.show_is_free")
    elif move.card is None:
        yield from _for_passing(view)
    elif move.word == "transfer":
        yield from _for_transferring(view, move.card)
    elif sight.phase == DEFEND and view.seat == sight.defender:
        yield from _for_covering(view, move.card)
    else:
        yield from _for_attacking(view, move.card, then)


def _for_attacking(view: View, card: Card, then: Sequence[Move]) -> Iterator[Phrase]:
    sight = sight_of(view)
    is_plain, rank = has(fool.plain(view), card.code), same_ranks(bit(card.code))
    if sight.phase == ADD:
        if is_plain or not sight.pack:  # otherwise it makes a present of a strong card
            yield Phrase("reason.they_take", card=card)
        return
    theirs = fool.may_hold(view, sight.defender)
    may_come_back = sight.transfer and not sight.answered and theirs & rank
    if may_come_back and sight.phase == DEFEND:
        yield Phrase("reason.together", card=card, first=CARDS[sight.attack[sight.laid - 1]])
    yield from fool.hard_to_beat(view, card, theirs)
    mates = sight.hand & rank & ~bit(card.code) & fool.plain(view)
    if may_come_back:  # then there may be no later time for them
        mates &= mask_of(later.card for later in then if later.card)
    if sight.phase == LEAD and 0 < mates.bit_count() < sight.most_cards:
        yield Phrase("reason.mates", card=card, cards=cards_of(mates))
    if sight.phase != LEAD and sight.pack and is_plain and not may_come_back:
        yield Phrase("reason.sheds", card=card)
    yield from fool.cheap_attack(view, card)


def _for_covering(view: View, card: Card) -> Iterator[Phrase]:
    sight = sight_of(view)
    theirs = union(fool.may_hold(view, seat) for seat in bits_of(sight.attackers))

    def lets_in(cover: int) -> int:
        return theirs & same_ranks(bit(cover)) & ~same_ranks(sight.table)

    if has_room(sight) and not lets_in(card.code):
        if has(same_ranks(sight.table), card.code):
            yield Phrase("reason.rank_on_table", card=card)
        elif any(map(lets_in, bits_of(fool.playable(view)))):
            yield Phrase("reason.rank_gone", card=card)
    yield from fool.cheap_cover(view, card)


def _known_danger(view: View) -> Iterator[Phrase]:
    """A card that is sure to be there to throw in, and that this hand has no answer to."""
    sight = sight_of(view)
    known = union(mask_of(view.known[seat]) for seat in bits_of(sight.attackers))
    coming = cards_of(known & same_ranks(sight.table))
    too_good = [card for card in coming if not sight.hand & beating(sight, card.code)]
    if too_good and fool.playable(view) and has_room(sight):
        yield Phrase("reason.known_danger", card=too_good[0])


def _for_passing(view: View) -> Iterator[Phrase]:
    cards = cards_of(fool.playable(view))
    if cards and not fool.playable(view) & ~fool.trumps(view):
        yield Phrase("reason.keeps_trumps", cards=cards, count=len(cards))
    elif cards and all(card.code >= _QUEEN or has(fool.trumps(view), card.code) for card in cards):
        yield Phrase("reason.keeps_strong", cards=cards, count=len(cards))


def _for_transferring(view: View, card: Card) -> Iterator[Phrase]:
    sight = sight_of(view)
    rivals = bits_of(sight.playing & ~side_of(sight, sight.seat))
    theirs = union(fool.may_hold(view, seat) for seat in rivals)
    if not theirs & same_ranks(bit(card.code)):
        yield Phrase("reason.no_way_back", card=card)
    elif not fool.playable(view):
        yield Phrase("reason.transfer_or_take", attack=CARDS[sight.attack[0]])
    elif has(fool.plain(view), card.code):
        yield Phrase("reason.transfer_is_cheap", card=card)
