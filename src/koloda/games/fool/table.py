"""The Fool games at a live table. Cards are tried together on the view, not the real game."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from koloda.cards import Card
from koloda.errors import IllegalMoveError
from koloda.games.table import Pick, TablePlay, no_room
from koloda.moves import WORDS, Move

if TYPE_CHECKING:
    from koloda.engine.game import View
    from koloda.engine.tryout import Tryout

_DONE, _MIDWAY = WORDS["done"], "finish_lead"


class FoolPlay(TablePlay):
    def first_picks(self, view: "View", moves: Sequence[Move]) -> list[Pick]:
        covering = view.seat == view.turn and view.phase == "defend"
        if covering and all(move.word == "lay" for move in moves):
            return super().first_picks(view, moves)
        tryout = _tryout(view)
        return [
            ((), (move,)) if covering and move.word == "lay" else self._try(tryout, [move])
            for move in moves
        ]

    def pick(self, view: "View", picked: Sequence[Move]) -> Pick:
        return self._try(_tryout(view), picked)

    def _try(self, tryout: "Tryout", picked: Sequence[Move]) -> Pick:
        tryout.restart()
        for at, move in enumerate(picked):
            if not tryout.same_round or move in picked[:at]:
                raise no_room(move)
            if not tryout.play(move) and move not in tryout.offered():
                raise tryout.refusal(move)
        if not tryout.same_round:
            return (), picked
        moves = tryout.offered()
        more = [move for move in moves if move.word == "lay" and move not in picked]
        if tryout.phase != _MIDWAY:
            return more, picked
        return more, [*picked, _DONE] if _DONE in moves else None

    def is_midway(self, view: "View") -> bool:
        return view.phase == _MIDWAY

    def to_answer(self, view: "View") -> dict[str, list[str]]:
        if (table := view.table)["defender"] != view.seat:
            return {}
        unbeaten = [pair for pair in table["pairs"] if not (pair["cover"] or pair["given_up"])]
        return {pair["attack"]: pair["covers"] for pair in unbeaten}

    def why_no_answer(self, card: Card, on: Card) -> IllegalMoveError:
        return IllegalMoveError("illegal.fool.does_not_beat", card=card, attack=on)

    def target(self, view: "View") -> int | None:
        defender: int | None = view.table["defender"]
        return defender

    def invitation(self, view: "View") -> tuple[str, tuple[str, ...]]:
        table = view.table
        cards = [pair[side] for pair in table["pairs"] for side in ("attack", "cover")]
        stage = f"{table['defender']} {'takes' if view.phase == 'add' else 'defends'}"
        return stage, tuple(sorted({Card(card).rank for card in cards if card}))


def _tryout(view: "View") -> "Tryout":
    from koloda.engine.tryout import Tryout  # which brings in Numba

    return Tryout(view)
