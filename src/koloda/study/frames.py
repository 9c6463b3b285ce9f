"""A game's positions as data, one *frame* for each, for a board that knows no rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from koloda.bot_moves import BotMoves, by_bot, narration

if TYPE_CHECKING:
    from koloda.engine.game import Game

Json = dict[str, Any]


@dataclass(frozen=True)
class Viewpoint:
    seat: int
    open: bool  # every hand is shown
    names: Sequence[str]
    lang: str
    you: bool = False  # the seat is spoken to
    bots: BotMoves = ()

    def frame(self, game: "Game") -> Json:
        """The position, and what the move before it did."""
        from koloda.engine.interface import has_piles  # it brings in Numba

        view, lang, names = game.view(self.seat), self.lang, self.names
        # A card laid face down from a pile is in no hand, and stays so.
        teller = game if self.open and not has_piles(game.rules) else view
        you = self.seat if self.you else None
        return {
            "view": {
                "players": view.players,
                "dealer": view.dealer,
                "options": view.options,
                "seat": view.seat,
                "turn": view.turn,
                "phase": view.phase,
                "move": view.move,
                "round": view.round,
                "hand": view.hand,
                "counts": view.counts,
                "discard": view.discard,
                "out": view.out,
                "table": view.table,
                "legal_moves": [],
                "early_moves": [],
            },
            "hands": game.hands if self.open and all(map(all, game.hands)) else None,
            "events": [
                event.to_dict()
                | {"text": narration(self.bots, event, lang, names, you)}
                | ({"by_bot": True} if by_bot(self.bots, event) else {})
                for event in teller.events(view.move)
            ],
            "headline": game.view(you).headline(lang, names),
        }
