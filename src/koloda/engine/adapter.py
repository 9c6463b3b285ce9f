"""The bridge between a game's kernel and Python: its words, positions, tables and refusals."""

import importlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import Any, ClassVar

from koloda.cards import Card, bits_of, cards_of, mask_of, spell
from koloda.engine import dispatch
from koloda.engine.backend import compile_kernel
from koloda.engine.knowledge import SeatKnowledge
from koloda.engine.layout import blank, duplicate, structure
from koloda.engine.notes import Notebook
from koloda.engine.position import KEYS, Position
from koloda.engine.rules import Rules, Settings
from koloda.engine.state import NOBODY
from koloda.errors import IllegalMoveError, KolodaError
from koloda.locales import Phrase, say
from koloda.moves import LAYS, Move

NO_ACTION = -1


class _Parts(dict[int, tuple[Move, ...]]):
    """The moves of each small set of actions, worked out when first asked for."""

    def __init__(self, moves: Mapping[int, Move]) -> None:
        self.moves = moves

    def __missing__(self, actions: int) -> tuple[Move, ...]:
        part = self[actions] = tuple(self.moves[action] for action in bits_of(actions))
        return part


class Adapter:
    """A game's package subclasses this in its module `adapter`."""

    cards: ClassVar[Sequence[Move]] = LAYS  # the moves of the actions before FIRST_WORD
    words: ClassVar[Mapping[int, Move]] = {}  # by action
    verbs: ClassVar[tuple[str, ...]]  # the `Move.word`s that the game has
    places: ClassVar[tuple[str, ...]] = ()  # of "pack", "table" and "discard", in a position
    position_keys: ClassVar[tuple[str, ...]] = ()
    piles: ClassVar[bool] = False  # hands are face-down piles
    lasting_wins: ClassVar[bool] = False  # going out is losing
    cards_choose_leader: ClassVar[bool] = False  # unless one is given
    line_per_round: ClassVar[bool] = False  # in a record; otherwise the moves run on

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.kernel = importlib.import_module(f"koloda.games.{rules.name}.kernel")
        self.setup_keys = (*KEYS, *self.position_keys)
        self._parts = _Parts({**dict(enumerate(self.cards)), **self.words})
        self._first_unnamed = 2 << max(self._parts.moves)
        self.actions: dict[str, int] = {move: action for action, move in self._parts.moves.items()}
        self._blanks: dict[tuple[object, ...], Any] = {}
        self.state_type = structure(self.kernel.State, Notebook)
        self.sight_type = structure(self.kernel.Sight)

    def __reduce__(self) -> tuple[Any, ...]:
        return adapter_of, (self.rules,)

    # The compiled kernel

    @cached_property
    def start(self) -> Callable[..., int]:
        return compile_kernel(dispatch.first_step, self.rules.name, self.state_type, int)

    @cached_property
    def step(self) -> Callable[..., int]:
        return compile_kernel(dispatch.step, self.rules.name, self.state_type, int, int)

    @cached_property
    def look(self) -> Callable[..., int]:
        return compile_kernel(dispatch.look, self.rules.name, self.sight_type, self.state_type, int)

    @cached_property
    def advise(self) -> Callable[..., int]:
        return compile_kernel(dispatch.ask_advice, self.rules.name, self.sight_type)

    def blank_state(self, settings: Settings) -> Any:
        """A state with a notebook and the deck in order, before the shuffle."""
        key = (settings.players, settings.dealer, *settings.options.values())
        if (state := self._blanks.get(key)) is None:
            state = self._blanks[key] = self.fill(blank(self.kernel.State, Notebook), settings)
        return duplicate(state)

    def fill(self, state: Any, settings: Settings) -> Any:
        """Write a table's settings into a record of zeros."""
        state.players, state.dealer, state.turn = settings.players, settings.dealer, NOBODY
        state.playing = (1 << settings.players) - 1
        for option in self.rules.options:
            value = settings.options[option.name]
            if option.name != "cards":  # a kernel knows a word by its place among the values
                code = option.values.index(value) if isinstance(value, str) else value
                setattr(state, option.name, code)
        deck = settings.deck
        state.deck_size, state.in_play = len(deck), mask_of(deck)
        state.deck[: len(deck)] = [card.code for card in deck]
        return state

    def sight(self, state: Any, seat: int) -> Any:
        sight = self.sight_type()
        self.look(sight, state, seat)
        return sight

    # Moves

    def moves(self, actions: int, table: Any) -> list[Move]:
        """A set of actions as moves. It is looked up in parts, as a loop costs more than a move."""
        part = self._parts
        if actions >= self._first_unnamed:
            return self.unnamed_moves(actions, table)
        if actions.bit_count() <= 3:
            return [*part[actions]]
        return [
            *part[actions & 0x1FFF],
            *part[actions & 0x1FFF << 13],
            *part[actions & 0x1FFF << 26],
            *part[actions & 0x1FFF << 39],
            *part[actions & 0x7FF << 52],
        ]

    def unnamed_moves(self, actions: int, table: Any) -> list[Move]:
        """The same, with actions past the last of `words`, whose moves depend on the table."""
        raise NotImplementedError

    def move_of(self, action: int, table: Any) -> Move:
        return self.moves(1 << action, table)[0]

    def action_of(self, move: Move, among: int, table: Any) -> int:
        """NO_ACTION unless the move is one of these actions."""
        action = self.actions.get(move)
        if action is not None:
            return action if among >> action & 1 else NO_ACTION
        named = zip(self.moves(among, table), bits_of(among), strict=True)
        return next((action for allowed, action in named if allowed == move), NO_ACTION)

    def refusal(self, sight: Any, move: Move) -> IllegalMoveError:
        """Why a move is not among a seat's legal ones, from what that seat can see."""
        if sight.turn == NOBODY:
            why = Phrase("illegal.over")
        elif move.word not in self.verbs:
            why = Phrase("illegal.no_such_move", game=self.rules, move=move)
        elif move.card and not sight.hand >> move.card.code & 1:
            why = Phrase("illegal.not_held", card=move.card)
        else:
            why = self.why_not(sight, move)
        return IllegalMoveError(why.key, **why.params)

    def why_not(self, sight: Any, move: Move) -> Phrase:
        if sight.seat == sight.turn:
            return Phrase("illegal.not_allowed", move=move)
        return Phrase("illegal.not_your_turn")

    def beginners_move(self, sight: Any, moves: Sequence[Move]) -> Move | None:
        """What a beginner is tempted to play here, if anything."""
        return None

    # Positions

    def check_position(self, position: Position, settings: Settings) -> Position:
        """Refuse what cannot be; give back the position with its `extras` read."""
        for place in ("pack", "table", "discard"):
            if getattr(position, place) and place not in self.places:
                raise KolodaError(f"error.position.no_{place}", game=self.rules)
        if self.piles:
            return position
        return replace(position, hands=tuple(tuple(sorted(hand)) for hand in position.hands))

    def arrange(self, state: Any, position: Position) -> None:
        state.in_play = mask_of(position.cards)
        state.table, state.discard = mask_of(position.table), mask_of(position.discard)
        state.rounds, state.stalled = position.round, position.stalled
        state.turn = NOBODY if position.leader is None else position.leader
        state.deck_size = len(position.pack)
        state.deck[: len(position.pack)] = [card.code for card in position.pack]
        for seat, hand in enumerate(position.hands):
            state.hands[seat] = mask_of(hand)
        for group in position.out:
            state.exits += 1
            for seat in group:
                state.exit_of[seat] = state.exits
                state.playing &= ~(1 << seat)

    def rearrange(self, state: Any, layout: Mapping[int | str, Sequence[Card]]) -> None:
        """Put other cards in the places that are out of sight, at any point of a game."""
        for seat in range(state.players):
            state.hands[seat] = mask_of(layout[seat])
        pack, size = layout["pack"], state.deck_size
        state.deck[size - len(pack) : size] = [card.code for card in pack]
        state.discard = mask_of(layout["discard"])

    def round_start(self, sight: Any, position: Position) -> Position:
        """Add what else a sight tells of how this round began."""
        return replace(position, leader=None if sight.turn == NOBODY else sight.turn)

    def kept_apart(self, sight: Any, card: int) -> int:
        """The cards that cannot share a hand with this one."""
        return 0

    def hand(self, state: Any, seat: int) -> tuple[Card, ...]:
        return cards_of(state.hands[seat])

    # The table

    def phase(self, sight: Any) -> str:
        """What is asked of the seat to move."""
        return "lay"

    def table(self, knowledge: SeatKnowledge) -> dict[str, Any]:
        """The middle of the table, ready for JSON."""
        return {"cards": [*map(str, cards_of(knowledge.sight.table))]}

    def lines(self, table: Mapping[str, Any], lang: str, names: Sequence[str]) -> list[str]:
        """The same as text."""
        cards = spell(map(Card, table["cards"]), lang)
        return [say("table.cards", lang, cards=cards)] if cards else []


@cache
def adapter_of(rules: Rules) -> Adapter:
    adapter: Adapter = importlib.import_module(f"koloda.games.{rules.name}.adapter").Adapter(rules)
    return adapter
