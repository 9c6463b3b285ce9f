"""What an arena found."""

from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any

import numpy as np

from koloda.display import Tabular
from koloda.engine.rules import Value
from koloda.errors import KolodaError, quoted
from koloda.lab.arena.plan import Plan
from koloda.lab.arena.tally import Clock, Forfeit, Match, Tally
from koloda.lab.intervals import Estimate, mean_share
from koloda.lab.ratings import Meeting, ratings


@dataclass(frozen=True)
class Pairing:
    """How `bot` did against `opponent`."""

    bot: str
    opponent: str
    deals: int
    games: int
    wins: int
    draws: int
    losses: int
    score: Estimate  # a draw counts half
    score_par: float  # what equal bots would get
    lost: Estimate  # a draw is no loss
    lost_par: float


@dataclass(frozen=True)
class Entrant:
    name: str
    rating: Estimate
    games: int
    moves: int
    forfeits: int
    seconds_a_move: float = field(compare=False)  # of CPU time
    slowest_call: float = field(compare=False)


@dataclass(frozen=True)
class Standings(Tabular):
    """All but the times depend on the seed, and not on the workers."""

    game: str
    players: int
    options: dict[str, Value]
    deals: int
    alone: bool
    gauntlet: bool
    seed: int
    finished: bool
    games: int
    bots: tuple[Entrant, ...]  # as they were entered
    pairings: tuple[Pairing, ...]
    forfeits: tuple[Forfeit, ...]  # each bot's first few
    seconds: float = field(compare=False)

    def pairing(self, bot: str, opponent: str) -> Pairing:
        for pairing in self.pairings:
            if (pairing.bot, pairing.opponent) == (bot, opponent):
                return pairing
        names = [entrant.name for entrant in self.bots]
        raise KolodaError(
            "arena.error.pairing", bot=quoted(bot), opponent=quoted(opponent), names=names
        )

    def to_dict(self) -> dict[str, Any]:
        report: dict[str, Any] = _plain(self)
        return report


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        names = [one.name for one in fields(value) if not one.name.startswith("_")]
        return {name: _plain(getattr(value, name)) for name in names}
    return list(map(_plain, value)) if isinstance(value, tuple) else value


def standings_of(plan: Plan, tally: Tally, seconds: float) -> Standings:
    played: list[list[Match]] = [[] for _ in plan.pairings]
    for match in sorted(tally.matches):
        played[match.number % len(played)].append(match)
    pairings, meetings = {}, []
    games = [0] * len(plan.names)
    for (one, other), matches in zip(plan.pairings, played, strict=True):
        columns = np.array(matches, dtype=float).reshape(-1, len(Match._fields)).T
        numbers, wins, draws, losses, losers, points_for, points_against = columns
        deals = numbers.astype(np.int64) // len(played)
        meetings.append(Meeting(one, other, deals, points_for, points_against))
        if matches:
            pairings[one, other] = _pairing(plan, one, other, wins, draws, losses, losers)
            if not plan.alone:
                pairings[other, one] = _pairing(plan, other, one, losses, draws, wins, losers)
        for entrant in (one, other):
            games[entrant] += len(matches) * len(plan.seatings)

    bots = []
    for name, rating, count in zip(plan.names, ratings(len(games), meetings), games, strict=True):
        clock = tally.clocks.get(name, Clock())
        pace = clock.seconds / max(1, clock.moves)
        forfeits = tally.forfeited[name]
        bots.append(Entrant(name, rating, count, clock.moves, forfeits, pace, clock.slowest))
    return Standings(
        game=plan.settings.rules.name,
        players=plan.settings.players,
        options=dict(plan.settings.options),
        deals=plan.deals,
        alone=plan.alone,
        gauntlet=plan.gauntlet,
        seed=plan.seed,
        finished=len(tally.matches) == plan.matches,
        games=sum(games) // 2,
        bots=tuple(bots),
        pairings=tuple(pairings[pair] for pair in sorted(pairings)),
        forfeits=tuple(tally.forfeits),
        seconds=seconds,
    )


def _pairing(
    plan: Plan, one: int, other: int, wins: Any, draws: Any, losses: Any, losers: Any
) -> Pairing:
    """From the counts on each deal."""
    each = len(plan.seatings)
    games = each * len(wins)
    drawn = float(draws.sum()) / games
    lost_par = float(losers.sum()) / (games * each) if plan.alone else (1 - drawn) / 2
    return Pairing(
        bot=plan.names[one],
        opponent=plan.names[other],
        deals=len(wins),
        games=games,
        wins=int(wins.sum()),
        draws=int(draws.sum()),
        losses=int(losses.sum()),
        score=mean_share((wins + draws / 2) / each),
        score_par=1 - lost_par - drawn / 2 if plan.alone else 0.5,
        lost=mean_share(losses / each),
        lost_par=lost_par,
    )
