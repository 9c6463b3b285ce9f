"""The same simulation under each value of some settings."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any

from koloda.bots import read_level
from koloda.bots.loading import name_of_bot
from koloda.display import Tabular
from koloda.engine.position import read_list
from koloda.engine.rules import AUTO, Rules, Value, plain, read_players, read_settings
from koloda.errors import KolodaError, quoted, suggestion, whole_number
from koloda.games import rules
from koloda.lab import simulation
from koloda.lab.lineup import read_bots
from koloda.lab.simulation import MOST_GAMES, short_seed, simulate
from koloda.lab.stats import Stats

__all__ = ["Interrupted", "Sweep", "sweep"]

Values = dict[str, Value]


@dataclass(frozen=True)
class Sweep(Tabular):
    swept: tuple[str, ...]
    runs: tuple[Stats, ...]
    left_out: tuple[tuple[Values, KolodaError], ...] = ()  # tables that cannot be dealt
    finished: bool = True

    def values(self, run: Stats) -> Values:
        """What the swept settings were in one of the runs."""
        every: Values = {**run.options, "players": run.players, "bots": run.bots[0]}
        return {name: every[name] for name in self.swept}

    def to_dict(self) -> dict[str, Any]:
        return {
            "swept": list(self.swept),
            "finished": self.finished,
            "runs": [run.to_dict() for run in self.runs],
            "left_out": [{"values": own, "reason": str(why)} for own, why in self.left_out],
        }


class Interrupted(KeyboardInterrupt):
    """Still a Ctrl-C. Its `sweep` has the runs that were finished, and part of the next."""

    def __init__(self, sweep: Sweep) -> None:
        super().__init__()
        self.sweep = sweep

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.sweep,)


def sweep(
    game: str,
    over: str | Sequence[str] | Mapping[str, Iterable[object] | None],
    games: int = 1000,
    *,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
    **fixed: Any,
) -> Sweep:
    """`simulate` for every combination of values, all with one seed.

    `over` names options, "players" or "bots", and may map each to the values wanted. `progress` is
    called with the games finished and the games in all.
    """
    chosen, games = rules(game), whole_number("games", games, 1, MOST_GAMES)
    axes = _axes(chosen, over, fixed)
    tables, left_out = _tables(chosen, axes, fixed)
    found = Sweep(tuple(axes), (), tuple(left_out))
    shared = {"seed": short_seed(seed), "workers": workers, "executor": executor}

    def advance(done: int) -> None:
        if progress:
            progress(len(found.runs) * games + done, len(tables) * games)

    try:
        for table in tables:
            run = simulate(chosen.name, games, progress=advance, **shared, **table)  # type: ignore[arg-type]
            found = replace(found, runs=(*found.runs, run))
    except KeyboardInterrupt as stop:
        part = [stop.stats] if isinstance(stop, simulation.Interrupted) and stop.stats.games else []
        raise Interrupted(replace(found, runs=(*found.runs, *part), finished=False)) from None
    return found


def _axes(game: Rules, over: object, fixed: Mapping[str, Any]) -> dict[str, list[Value]]:
    readers: dict[str, tuple[Callable[[Any], Value], Sequence[object]]] = {
        "players": (partial(read_players, game), game.players),
        "bots": (_read_bot, ("random", "casual")),  # the levels that play at the kernels' speed
    }
    for option in game.options:
        readers[option.name] = option.read, [value for value in option.values if value != AUTO]
    if not isinstance(over, Mapping):
        names = [over] if isinstance(over, str) else read_list("over", over)
        over = dict.fromkeys(map(str, names))
    axes: dict[str, list[Value]] = {}
    for typed, given in over.items():
        if (name := plain(str(typed))) not in readers:
            hint = suggestion(name, readers)
            raise KolodaError("error.option", game=game, option=quoted(typed), hint=hint)
        if name in axes or fixed.get(name) is not None:
            raise KolodaError("lab.error.swept_twice", name=name)
        read, every = readers[name]
        axes[name] = list(
            dict.fromkeys(map(read, every if given is None else read_list(name, given)))
        )
        if not axes[name]:
            raise KolodaError("lab.error.no_values", name=name)
    if "cards" in axes:  # in the order of size, not with the default first
        axes["cards"].sort(key=str)
    return axes


def _read_bot(entry: object) -> str:
    """A level, or "module:Class"."""
    return name_of_bot(entry) if isinstance(entry, str) else read_level(entry)


def _tables(
    game: Rules, axes: Mapping[str, list[Value]], fixed: Mapping[str, Any]
) -> tuple[list[dict[str, Any]], list[tuple[Values, KolodaError]]]:
    """The arguments of each run, and the combinations that are refused.

    Unless the players are set, it is the usual table, or the next that can play the most of them.
    """
    fixed = {name: value for name, value in fixed.items() if value is not None}
    combinations = [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]

    def at(players: int) -> tuple[list[dict[str, Any]], list[tuple[Values, KolodaError]]]:
        tables, left_out = [], []
        for values in combinations:
            table = {"players": players, **fixed, **values}
            options = {name: table[name] for name in table.keys() - {"players", "dealer", "bots"}}
            try:
                settings = read_settings(game, table["players"], table.get("dealer"), options)
                read_bots(table.get("bots", "random"), settings.players)
                tables.append(table)
            except KolodaError as error:
                left_out.append((values, error))
        return tables, left_out

    sizes = range(game.default_players, game.players.stop)
    tables, left_out = max(map(at, sizes), key=lambda both: len(both[0]))
    if not tables:
        raise left_out[0][1]
    return tables, left_out
