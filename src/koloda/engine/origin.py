"""Where a game starts: all that is needed, with its moves, to play it again."""

from dataclasses import dataclass
from typing import Any

from koloda.cards import CARDS, Card, mask_of
from koloda.engine.adapter import adapter_of
from koloda.engine.chance import load_seed
from koloda.engine.dispatch import ARRANGED, SHUFFLED, STACKED
from koloda.engine.events import Note
from koloda.engine.position import Position
from koloda.engine.rules import Settings


@dataclass(frozen=True, slots=True)
class InheritedNotes:
    """What a sample inherits from the view that it was made of."""

    notes: tuple[Note, ...]
    moves: int


@dataclass(slots=True)
class Origin:
    settings: Settings
    seed: int
    deck: tuple[Card, ...] | None = None
    position: Position | None = None
    past: InheritedNotes | None = None
    leader: int | None = None  # in place of the one that the cards would choose

    def start(self) -> tuple[Any, int]:
        """A fresh state, and its legal actions."""
        adapter = adapter_of(self.settings.rules)
        state = adapter.blank_state(self.settings)
        load_seed(state, self.seed)
        how = SHUFFLED
        if self.position:
            adapter.arrange(state, self.position)
            how = ARRANGED
        elif self.deck:
            state.deck[: len(self.deck)] = [card.code for card in self.deck]
            state.deck_size, state.in_play = len(self.deck), mask_of(self.deck)
            how = STACKED
        if self.leader is not None:
            state.turn = self.leader
        return state, adapter.start(state, how)

    def dealt(self) -> tuple[Card, ...] | None:
        """The deck after the shuffle."""
        if self.position or self.deck:
            return self.deck
        state, _ = self.start()
        return tuple(CARDS[code] for code in state.deck[: state.deck_size])
