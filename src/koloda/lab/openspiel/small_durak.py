"""Podkidnoy with so few cards that its whole tree can be walked."""

from collections.abc import Mapping
from functools import cache
from itertools import permutations
from typing import Any

from koloda.cards import SUITED, Card
from koloda.engine.game import Game
from koloda.engine.interface import settings_of
from koloda.engine.rules import Value
from koloda.errors import IllegalMoveError, whole_number
from koloda.games import rules
from koloda.lab.openspiel.games import Deal, SpielGame, game_type
from koloda.start import setup

NAME = "koloda_small_durak"
PARAMETERS = {"cards": 5, "hand": 1}
_MOST_CARDS = 9

Order = tuple[Card, ...]  # both hands, and then the pack


@cache
def _orders(cards: int, hand: int) -> list[Order]:
    """Every deal that differs. The highest hearts and spades play, and the lowest spade is last."""
    deck = [card for card in SUITED if card.suit in ("H", "S")][-cards:]
    trump = next(card for card in deck if card.suit == "S")
    orders = permutations(card for card in deck if card != trump)
    hands = (slice(hand), slice(hand, 2 * hand))
    return [(*o, trump) for o in orders if all([*o[own]] == sorted(o[own]) for own in hands)]


@cache
def _dealt(order: Order, hand: int) -> Game:
    hands = [order[:hand], order[hand : 2 * hand]]
    return setup("podkidnoy", hands, pack=order[2 * hand :], leader=0, seed=0)


class _WholeDeal(Deal):
    """One chance node chooses among all the deals."""

    def __init__(self, cards: int, hand: int) -> None:
        super().__init__(settings_of(_dealt(_orders(cards, hand)[0], hand)))
        self._cards, self._hand = cards, hand

    def outcomes(self) -> list[int]:
        return [*range(len(_orders(self._cards, self._hand)))]

    def name(self, outcome: int) -> str:
        return " ".join(["deal", *_orders(self._cards, self._hand)[outcome]])

    def add(self, outcome: int) -> None:
        if outcome not in range(len(orders := _orders(self._cards, self._hand))):
            raise IllegalMoveError("lab.error.deal", action=outcome, last=len(orders) - 1)
        self.game = _dealt(orders[outcome], self._hand).copy()


class SmallDurak(SpielGame):
    rules = rules("podkidnoy")

    def __init__(self, parameters: Mapping[str, Value] | None = None) -> None:
        given = PARAMETERS | dict(parameters or {})
        cards = whole_number("cards", given["cards"], 3, _MOST_CARDS)
        self._size = cards, whole_number("hand", given["hand"], 1, (cards - 1) // 2)
        deal = self.new_deal()
        self._describe(deal.settings, small_durak_type(), len(deal.outcomes()), parameters)

    def new_deal(self) -> Deal:
        return _WholeDeal(*self._size)

    def max_chance_nodes_in_history(self) -> int:
        return 1


def small_durak_type() -> Any:
    return game_type(NAME, "Small Podkidnoy Durak", range(2, 3), True, PARAMETERS)
