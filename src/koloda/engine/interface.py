"""What the rest of Koloda may ask of the engine, beyond the members that the manual promises.

These are functions, so that `Game`, `View` and `Rules` show users only what is meant to be kept.
No other module reaches into those classes' private names, and `ruff check` holds that.

The interface has three more parts, which lie below `Game` and so cannot be defined here:

- `rules`, which needs no Numba: `read_settings`, `read_players`, `deck_sizes` and `Limits`.
- `adapter`: `adapter_of(rules)` is a game's compiled kernel, its record types and its moves.
- `backend.compile_kernel` and `jit.kernel_for`; and, where there is Numba, all of `compiler`.

An *action* is a move's number in a kernel, and a set of actions is a bit mask.
"""

from collections.abc import Sequence
from typing import Any

from koloda.cards import SUITED, Card, deck_of, mask_of
from koloda.engine.adapter import adapter_of
from koloda.engine.event_log import EventLog
from koloda.engine.game import Game, View
from koloda.engine.knowledge import SeatKnowledge, Step
from koloda.engine.rules import Rules, Settings, deck_sizes
from koloda.engine.sample import discard_is_unseen, unnamed_cards
from koloda.engine.unseen.game import PartlySeenGame
from koloda.moves import Move

# From a view. None of these can give away a hidden card.


def knowledge_of(view: View) -> SeatKnowledge:
    """Its settings, its sight, the notes that its seat saw, and its memory of them."""
    return view._knowledge


def sight_of(view: View) -> Any:
    """The game's `Sight` record. Views share it, so it is only to be read."""
    return view._sight


def move_for(view: View, action: int) -> Move:
    return view._adapter.move_of(action, view._sight)


def action_for(view: View, move: Move) -> int:
    """`adapter.NO_ACTION` unless the seat may make the move now."""
    return view._adapter.action_of(move, view._sight.legal, view._sight)


def advised_action(view: View) -> int:
    """What the game's rules of thumb choose for the seat to move."""
    return view._adapter.advise(view._sight)


def beginners_move(view: View, moves: Sequence[Move]) -> Move | None:
    """Which of its legal moves tempts a beginner, if any does."""
    return view._adapter.beginners_move(view._sight, moves)


def position_in(view: View) -> dict[str, Any]:
    """`view.to_dict()`, without the settings and without `known`, which is the dearest part."""
    return view._position()


def absent_cards(view: View) -> list[Card]:
    """What a set-up position lacks, of the smallest of the game's decks that holds it."""
    in_play = view._sight.in_play
    jokers = bool(view.options.get("jokers"))
    decks = [deck_of(size, jokers) for size in (*sorted(deck_sizes(view.rules)), len(SUITED))]
    whole = next(deck for deck in decks if not in_play & ~mask_of(deck))
    return [card for card in whole if not in_play >> card.code & 1]


def is_whole(view: View) -> bool:
    """Whether a record names all that this seat saw: its own cards, and the discard."""
    return not (unnamed_cards(view._knowledge) or discard_is_unseen(view._knowledge))


def has_piles(rules: Rules) -> bool:
    """Whether hands are face-down piles, which not even their owners see."""
    return adapter_of(rules).piles


# From a game, for the program that owns it.


def settings_of(game: Game) -> Settings:
    return game._origin.settings


def state_of(game: Game) -> Any:
    """The game's `State` record, with every card. It changes with each move; only read it."""
    return game.whole_state() if isinstance(game, PartlySeenGame) else game._state


def has_unseen_cards(game: Game) -> bool:
    """Whether it began with `?` for some cards. It is then for advice and review, not for play."""
    return isinstance(game, PartlySeenGame)


def legal_actions(game: Game) -> int:
    """Those of the seat to move."""
    return game._legal


def is_misdealt(game: Game) -> bool:
    """Whether a game just dealt from a given deck would, from a shuffle, have been dealt again."""
    check = getattr(game._adapter.kernel, "must_redeal", None)
    return bool(check and check(game._state))


def move_in(game: Game, action: int) -> Move:
    return game._adapter.move_of(action, game._state)


def length_of(game: Game) -> int:
    """How many moves have been made. `game.moves` would copy as many as a million."""
    return len(game._steps)


def steps_of(game: Game, start: int = 0, stop: int | None = None) -> list[Step]:
    """A slice of the moves made, each as its seat, its action and its text."""
    return game._steps[start:stop]


def game_after(game: Game, moves: int, *, earlier_events: bool = True) -> Game:
    """A new game, as this one was after so many moves, and without its owner's `notes`.

    Noting the events of a very long game takes seconds. Without `earlier_events` that is skipped:
    views show the table and all that happens next, but remember nothing, and cannot be sampled.
    """
    if isinstance(game, PartlySeenGame):
        return game.earlier(moves)
    earlier = Game(game._origin)
    if moves:
        earlier._rewind(game._steps[:moves])
    if not earlier_events:
        earlier._log = EventLog(game._origin)
        earlier._log.skip_to(earlier._state, length_of(earlier))
    return earlier
