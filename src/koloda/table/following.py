"""Make a table in memory from what is stored, or bring one up to what another process has made."""

import asyncio
from typing import TYPE_CHECKING

from koloda.table import autoplay, dealing
from koloda.table.draft import Draft
from koloda.table.journal import Ending, Kernels, Moves, Saved
from koloda.table.state import Deal, State

if TYPE_CHECKING:
    from koloda.engine.game import Game

_FEW = 20  # moves that cost less to play than a thread does


async def cards_of(
    saved: Saved, kernels: Kernels, known: Deal | None = None, game: "Game | None" = None
) -> "Game | None":
    """The game of the saved deal. `game` is that of `known`, and is left as it is."""
    deal = saved.state.deal
    if deal is None or not deal.dealt:
        return None
    if known is None or game is None or known.id != deal.id:
        await kernels.prepare(deal.game)
        return await asyncio.to_thread(_played, deal, None, saved.moves)
    if len(saved.moves) <= _FEW:
        return _played(deal, game.copy(), saved.moves)
    return await asyncio.to_thread(_played, deal, game.copy(), saved.moves)


def _played(deal: Deal, game: "Game | None", moves: Moves) -> "Game":
    if game is None:
        game = dealing.replay(deal, moves)
    else:
        for seat, move in moves:
            game.play(move, seat)
    if len(moves) > _FEW:
        autoplay.rehearse(deal, game)
    return game


def end(draft: Draft, ending: Ending) -> None:
    """End the deal as the other process did, so that the players here see its result too."""
    for seat, move in ending.moves:
        draft.play(seat, move)
    dealing.finish(draft, ending.outcome["gave_up"])


def whose_waiting_changed(before: State, after: State) -> set[str | None]:
    """Those who may be shown a change that only left moves waiting."""
    hands = (
        zip(before.deal.hands, after.deal.hands, strict=True) if before.deal and after.deal else ()
    )
    return {new.owner for old, new in hands if old != new}
