"""The moves that bots make at a table. Each is given only its own seat's view."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from koloda.bots import LEVELS, Bot, bot, searches
from koloda.bots.simple import RandomBot
from koloda.engine.seeds import derive
from koloda.games.table import table_play
from koloda.moves import Move
from koloda.table.core import autoplay, waiting
from koloda.table.core.commands import AskBot
from koloda.table.core.draft import Draft
from koloda.table.core.seating import DEFAULT_LEVEL
from koloda.table.state import Moves, State
from koloda.turns import turns

if TYPE_CHECKING:
    from koloda.engine.game import View

_BEST_WITHOUT_SEARCH = "casual"
_LEAST_SKIPPED, _MOST_SKIPPED = 400, 5000  # moves stored and shown at a time, in a skip to the end
_MOST_SEARCHES = 8  # in one such stretch, since other tables' bots wait behind it


@dataclass(frozen=True)
class SearchBudget:
    """How much less than usual the bots may think."""

    seconds: float | None = None  # of search, for a move
    no_search: bool = False

    def bot(self, level: str, seed: int) -> RandomBot:
        if self.no_search and LEVELS.index(level) > LEVELS.index(_BEST_WITHOUT_SEARCH):
            level = _BEST_WITHOUT_SEARCH
        return bot(level, seed, seconds=self.seconds)


class KindBot(RandomBot):
    """The opponent in a gentle game."""

    def _think(self, view: "View", moves: Sequence[Move]) -> Move:
        kindness = table_play(view.rules.name).kindness
        assert kindness is not None
        return max(moves, key=lambda move: kindness(view, move))


def levels_asked(state: State, ask: AskBot) -> list[str]:
    """Those that may have to answer. One that is not of `LEVELS` is a bot of the server's owner."""
    deal = state.deal
    assert deal is not None
    seats = deal.seats if ask.reason in ("pause", "skip") else [deal.seats[ask.seat]]
    return [seat.level for seat in seats if seat.level and not deal.gentle]


def searching_level(state: State, ask: AskBot) -> str | None:
    """The strongest level that may have to answer, if it searches."""
    deal = state.deal
    assert deal is not None
    levels = [level for level in levels_asked(state, ask) if level in LEVELS]
    strongest = max(levels, key=LEVELS.index, default=None)
    return strongest if strongest and searches(deal.game, strongest) else None


def choose(state: State, ask: AskBot, budget: SearchBudget, own: Mapping[int, Bot] = {}) -> Moves:
    """They are tried on a draft, so that a bot sees the waiting moves that its own let through."""
    draft = Draft(state)
    game, this_round = draft.own_game(), draft.game.round
    if ask.reason == "interject":
        found = autoplay.bot_out_of_turn(draft.deal, game)
        return [found] if found else []
    if ask.reason == "skip":
        _skip(draft, budget, own)
    elif ask.reason == "pause":
        while game.round == this_round and game.turn is not None:
            if not autoplay.answers_in_the_pause(draft, draft.deal, game.view(game.turn)):
                break
            if draft.deal.seats[game.turn].by_bot:
                _take_turn(draft, game.turn, budget, own)
            else:
                autoplay.pass_for_people(draft)
    else:
        _take_turn(draft, ask.seat, budget, own)
    return draft.made


def _take_turn(draft: Draft, seat: int, budget: SearchBudget, own: Mapping[int, Bot]) -> None:
    """One move; or all the cards of a lead, since cards led together land together."""
    game, deal, this_round = draft.game, draft.deal, draft.game.round
    level, seed = deal.seats[seat].level, derive(game.seed, f"bot {draft.progress.moves}")
    usual = level if level and level in LEVELS else DEFAULT_LEVEL
    player = KindBot(seed) if level and deal.gentle else own.get(seat) or budget.bot(usual, seed)
    for _, move in turns(game, [player if at == seat else None for at in range(game.players)]):
        waiting.play(draft, seat, move)
        answers_on = game.turn == seat and table_play(deal.game).to_answer(game.view(seat))
        if game.round != this_round or answers_on:
            return


def _skip(draft: Draft, budget: SearchBudget, own: Mapping[int, Bot]) -> None:
    """The longer a game has gone on, the more at a time: some last for 200,000 moves."""
    game, searched = draft.game, 0
    most = min(_MOST_SKIPPED, max(_LEAST_SKIPPED, draft.progress.moves // 2))
    while game.turn is not None and len(draft.made) < most and searched < _MOST_SEARCHES:
        if len(moves := game.legal_moves()) == 1:
            waiting.play(draft, game.turn, moves[0])
        else:
            searched += searches(game.name, draft.deal.seats[game.turn].level or DEFAULT_LEVEL)
            _take_turn(draft, game.turn, budget, own)
