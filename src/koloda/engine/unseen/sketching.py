"""Give each `?` of a deck or a position a stand-in, so that it can be checked like any other."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from koloda.cards import JOKERS, Card, deck_of, mask_of, read_cards, refuse_doubles
from koloda.engine.adapter import adapter_of
from koloda.engine.events import DISCARD, PACK, TABLE
from koloda.engine.position import read_list
from koloda.engine.rules import AUTO, Rules, deck_sizes, read_settings
from koloda.engine.unseen.entries import has_unseen, read_some_cards
from koloda.errors import KolodaError, quoted

Row = Sequence[Card | None]


def fill_deck(
    rules: Rules, players: object, deck: Any, options: Mapping[str, object]
) -> tuple[tuple[Card, ...], int]:
    """The whole deck, and the set of its stand-ins."""
    row = read_some_cards(deck)
    if PACK in adapter_of(rules).places:
        _check_trump_card(row)
    (filled,), unseen, left = _fill(rules, players, [row], options)
    if left:
        raise KolodaError("error.unseen.count", count=len(row), size=len(row) + len(left))
    return filled, unseen


def fill_position(
    rules: Rules, hands: Sequence[Any], placed: dict[str, Any], options: Mapping[str, object]
) -> tuple[tuple[tuple[Card, ...], ...], int]:
    """The same for hands and the `placed` cards. The rest of the deck is in the discard, unseen."""
    if has_unseen(placed.get(TABLE)):
        raise KolodaError("error.unseen.table")
    places = [place for place in (PACK, TABLE, DISCARD) if place in placed]
    rows = [read_some_cards(cards) for cards in (*hands, *(placed[place] for place in places))]
    if PACK in places:
        _check_trump_card(rows[len(hands)])
    filled, unseen, left = _fill(rules, len(hands), rows, options)
    placed |= dict(zip(places, filled[len(hands) :], strict=True))
    if left and DISCARD not in adapter_of(rules).places:
        count = sum(map(len, rows))
        raise KolodaError("error.unseen.count", count=count, size=count + len(left))
    if left:
        placed[DISCARD] = (*placed.get(DISCARD, ()), *left)
    return tuple(filled[: len(hands)]), unseen


def _check_trump_card(pack: Row) -> None:
    if next((card for card in reversed(pack) if card not in JOKERS), True) is None:
        raise KolodaError("error.unseen.trump_card")


def _fill(
    rules: Rules, players: object, rows: Sequence[Row], options: Mapping[str, object]
) -> tuple[list[tuple[Card, ...]], int, list[Card]]:
    named = [card for row in rows for card in row if card]
    refuse_doubles(named)
    count = sum(map(len, rows))
    deck = _deck_for(rules, players, named, count, options)
    if count > len(deck):
        raise KolodaError("error.unseen.count", count=count, size=len(deck))
    unseen = [card for card in deck if card not in named]
    spare = iter(unseen)
    return [tuple(card or next(spare) for card in row) for row in rows], mask_of(unseen), [*spare]


def _deck_for(
    rules: Rules, players: object, named: list[Card], count: int, options: Mapping[str, object]
) -> tuple[Card, ...]:
    """The one asked for; or else one of just so many cards; or else the usual one, or larger."""
    settings = read_settings(rules, players, None, options, named, dealt=False)  # for its checks
    jokers = bool(settings.options.get("jokers"))
    if (asked := options.get("cards")) is not None and rules.option("cards").read(asked) != AUTO:
        return deck_of(int(rules.option("cards").read(asked)), jokers)
    usual = len(read_settings(rules, None, None, {}).deck)
    decks = [deck_of(size, jokers) for size in sorted(deck_sizes(rules))]
    fitting = [deck for deck in decks if set(named) <= set(deck)]
    if not fitting:
        read_settings(rules, players, None, {**options, "cards": usual}, named, dealt=False)
    exact = [deck for deck in fitting if len(deck) == count]
    return (exact or [deck for deck in fitting if len(deck) >= usual] or fitting)[0]


def read_shown(shown: object, players: int) -> dict[int | None, tuple[Card, ...]]:
    """The leader's card, or a list with each seat's."""
    rows: Iterable[tuple[int | None, Any]] = [(None, shown or "")]
    if shown is not None and not isinstance(shown, str):
        if len(listed := read_list("shown", shown)) != players:
            raise KolodaError("error.unseen.shown_list", value=quoted(shown))
        rows = enumerate(listed)
    found = {seat: cards for seat, row in rows if (cards := read_cards(row))}
    refuse_doubles(card for cards in found.values() for card in cards)
    return found
