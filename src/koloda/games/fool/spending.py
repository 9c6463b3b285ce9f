"""What a card costs to play, in both Fool games."""

from koloda.cards import SUITS, Card
from koloda.engine.game import View
from koloda.engine.interface import sight_of


def is_trump(view: View, card: Card) -> bool:
    return card.suit == SUITS[sight_of(view).trump]


def is_dearer(view: View, card: Card, other: Card) -> bool:
    """A trump is dearer than a plain card, and a joker than either; otherwise the rank decides."""

    def price(one: Card) -> tuple[bool, bool, int]:
        return not one.suit, is_trump(view, one), one.code // len(SUITS)

    return price(card) > price(other)
