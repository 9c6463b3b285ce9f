"""Start a game: from a shuffle, from a given deck, or from a position."""

from collections.abc import Iterable
from typing import Any

from koloda.cards import read_cards
from koloda.engine.adapter import adapter_of
from koloda.engine.game import Game
from koloda.engine.origin import Origin
from koloda.engine.position import read_hands, read_position
from koloda.engine.rules import read_players, read_settings
from koloda.engine.seeds import read_seed
from koloda.errors import KolodaError, quoted, suggestion
from koloda.games import rules


def new(
    game: str,
    players: int | None = None,
    *,
    seed: int | None = None,
    deck: str | Iterable[str] | None = None,
    dealer: int | None = None,
    **options: object,
) -> Game:
    """Deal a game. `deck` gives the cards top first; without it they are shuffled by `seed`."""
    cards = None if deck is None else read_cards(deck)
    return Game(
        Origin(read_settings(rules(game), players, dealer, options, cards), read_seed(seed), cards)
    )


def setup(
    game: str,
    hands: Iterable[str | Iterable[str]],
    *,
    players: int | None = None,
    seed: int | None = None,
    dealer: int | None = None,
    **given: Any,
) -> Game:
    """Start between bouts, tricks or turns. Cards that are not given are out of play.

    `given` holds the rest of the position, such as `pack`, `trump` and `leader`, and the options.
    """
    chosen = rules(game)
    adapter = adapter_of(chosen)
    held = read_hands(hands)
    read_players(chosen, len(held))
    if players is not None and read_players(chosen, players) != len(held):
        raise KolodaError("error.position.players", players=players, hands=len(held))
    known = [*adapter.setup_keys, *(option.name for option in chosen.options)]
    if strange := [key for key in given if key not in known]:
        hint = suggestion(strange[0], known)
        raise KolodaError("error.option", game=chosen, option=quoted(strange[0]), hint=hint)
    keys = [key for key in given if key in adapter.setup_keys]
    placed = {key: value for key in keys if (value := given.pop(key)) is not None}
    position = read_position(held, placed)
    if dealer is None and adapter.piles and position.leader is not None:
        dealer = (position.leader - 1) % len(held)  # the dealer's left always flips first
    settings = read_settings(chosen, len(held), dealer, given, position.cards, dealt=False)
    position = adapter.check_position(position, settings)
    return Game(Origin(settings, read_seed(seed), position=position))
