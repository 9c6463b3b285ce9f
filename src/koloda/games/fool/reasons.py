"""What can speak for a move in either Fool game."""

from collections.abc import Iterator

from koloda.cards import CARDS, Card, bits_of, cards_of, mask_of
from koloda.engine.bits import ALL_CARDS, BOTH_JOKERS, above, bit, has, rank_of, whole_suit
from koloda.engine.game import View
from koloda.engine.interface import sight_of
from koloda.games.fool.kernel import beating
from koloda.locales import Phrase


def trumps(view: View) -> int:
    return whole_suit(sight_of(view).trump)


def plain(view: View) -> int:
    """A joker is neither a trump nor plain."""
    return ALL_CARDS & ~trumps(view) & ~BOTH_JOKERS


def playable(view: View) -> int:
    return int(sight_of(view).legal & ALL_CARDS)


def may_hold(view: View, seat: int) -> int:
    return mask_of(view.possible(seat)) & ~mask_of(view.hand)


def is_cheapest(view: View, card: Card, among: int) -> bool:
    """Plain cards come first, then trumps, then jokers; and of one kind, the lower rank."""

    def price(code: int) -> tuple[bool, int]:
        return not has(plain(view), code), rank_of(code)

    return all(price(card.code) <= price(other) for other in bits_of(among))


def hard_to_beat(view: View, card: Card, theirs: int) -> Iterator[Phrase]:
    """`theirs` is all that the defender may have to answer with."""
    sight = sight_of(view)
    covers = theirs & beating(sight, card.code)
    higher_still_out = above(card.code) & sight.in_play & ~sight.discard & ~sight.table
    if has(BOTH_JOKERS, card.code):
        yield Phrase("reason.joker", card=card)
    elif not covers and has(trumps(view), card.code) and not higher_still_out:
        yield Phrase("reason.highest_trump", card=card)
    elif not covers:
        yield Phrase("reason.unbeatable", card=card)
    elif not covers & ~trumps(view) and has(plain(view), card.code):
        yield Phrase("reason.costs_them_a_trump", card=card)


def cheap_attack(view: View, card: Card) -> Iterator[Phrase]:
    others = sight_of(view).hand & ~bit(card.code)
    if others and is_cheapest(view, card, others):
        yield Phrase("reason.cheapest", card=card)


def cheap_cover(view: View, card: Card) -> Iterator[Phrase]:
    sight = sight_of(view)
    attack, others = CARDS[sight.attack[sight.answered]], playable(view) & ~bit(card.code)
    if not others:
        yield Phrase("reason.only_cover", card=card, attack=attack)
    elif is_cheapest(view, card, others):
        saves_trump = has(plain(view), card.code) and not others & ~trumps(view)
        key = "reason.saves_trump" if saves_trump else "reason.cheapest_cover"
        yield Phrase(key, card=card, attack=attack)


def for_taking(view: View) -> Iterator[Phrase]:
    sight = sight_of(view)
    attack, *later = sight.attack[sight.answered : sight.laid]
    hopeless = [card for card in later if not sight.hand & beating(sight, card)]
    if not playable(view):
        yield Phrase("reason.no_cover", attack=CARDS[attack])
    elif hopeless and takes_all(view):
        yield Phrase("reason.no_cover", attack=CARDS[hopeless[0]])
    elif not playable(view) & ~BOTH_JOKERS:
        yield Phrase("reason.costs_a_joker", attack=CARDS[attack])
    elif not playable(view) & ~trumps(view) and has(plain(view), attack):
        yield Phrase("reason.costs_a_trump", attack=CARDS[attack])
    if gained := cards_of((sight.table if takes_all(view) else bit(attack)) & trumps(view)):
        yield Phrase("reason.gains_trumps", cards=gained, count=len(gained))


def takes_all(view: View) -> bool:
    return view.options.get("takes", "all") == "all"
