"""The library's public names, as a program sees them."""

import inspect
from collections.abc import Mapping
from pkgutil import resolve_name

import koloda

from .pins import shape

MODULES = ("koloda", "koloda.lab.batch", "koloda.lab.encoding", "koloda.lab.sweeps")
MODULES += ("koloda.lab.pettingzoo", "koloda.lab.openspiel")
ERRORS = ("Koloda", "Unreadable", "Ambiguous", "IllegalMove", "Record", "Budget")
OTHER_NAMES = (
    "koloda:__version__",
    "koloda.cli:main",
    "koloda.rulebook:page",
    "koloda.engine.transport:unpack_view",
    *(f"koloda.errors:{name}Error" for name in ERRORS),
)
# A program is given objects of the other classes, and never makes one.
MADE_BY_PROGRAMS = ("Card", "Move", "Series", "Result", "Event", "Batch", "ISMCTS")
_OPERATORS = ("__len__", "__iter__", "__getitem__")
_KINDS = (bool, int, float, str, tuple, list, range, slice, set, frozenset, Mapping)


def parameters(function):
    """Each as its name, its kind and its default, if any."""
    return [
        [name, one.kind.name, *([] if one.default is one.empty else [repr(one.default)])]
        for name, one in inspect.signature(function).parameters.items()
    ]


def broken_calls(old, new):
    """Why a call that suited the old parameters might not suit the new."""
    named = {name: rest for name, *rest in new}
    for at, (name, kind, *default) in enumerate(old):
        if kind.startswith("VAR_"):
            kept = kind in [other[1] for other in new]
        elif kind == "KEYWORD_ONLY":
            kept = name in named and named[name][0] in (kind, "POSITIONAL_OR_KEYWORD")
        elif kind == "POSITIONAL_ONLY":
            kept = at < len(new) and new[at][1].startswith("POSITIONAL")
        else:
            kept = at < len(new) and new[at][:2] == [name, kind]
        if not kept:
            yield f"{name} is gone, or has moved"
        elif default and (new[at][2:] if kind == "POSITIONAL_ONLY" else named[name][1:]) != default:
            yield f"{name} no longer defaults to {default[0]}"
    for at, (name, kind, *default) in enumerate(new):
        renamed = at < len(old) and old[at][1] == "POSITIONAL_ONLY"
        if not (default or renamed or kind.startswith("VAR_") or name in [p[0] for p in old]):
            yield f"{name} is new, and has no default"


def names():
    """What each public name is, and the parameters of those that are called."""
    listed = [f"{module}:{name}" for module in MODULES for name in resolve_name(module).__all__]
    kinds, calls = {}, {}
    for path in (*listed, *OTHER_NAMES):
        value = resolve_name(path)
        if inspect.isclass(value):
            bases = (str, tuple, ValueError, KeyboardInterrupt, koloda.KolodaError)
            kinds[path] = {base.__name__: True for base in bases if issubclass(value, base)}
            if value.__name__ in MADE_BY_PROGRAMS:
                calls[path] = parameters(value)
        elif callable(value):
            kinds[path], calls[path] = "function", parameters(value)
        else:
            kinds[path] = value if isinstance(value, tuple) else type(value).__name__
    kinds["aliases"] = {game: koloda.rules(game).aliases for game in koloda.GAMES}
    return {"kinds": kinds, "calls": calls}


def members():
    """The same for each kind of object that the library hands out."""
    kinds, calls = {}, {}
    for label, value in _objects().items():
        found = kinds[label] = {}
        for name in _public(value):
            member = getattr(value, name)
            if inspect.isroutine(member):
                found[name] = "method"
                if name not in _OPERATORS:
                    calls[f"{label}.{name}"] = parameters(member)
            else:
                found[name] = {kind.__name__: True for kind in _KINDS if isinstance(member, kind)}
        if "to_dict" in found:
            found["to_dict()"] = shape(value.to_dict())
    return {"kinds": kinds, "calls": calls}


def _public(value):
    """Koloda's own, and not what comes from a base class such as `str`."""
    own = [kind for kind in type(value).__mro__ if kind.__module__.startswith("koloda")]
    found = {name for kind in own for name in vars(kind)} | set(getattr(value, "__dict__", ()))
    return sorted(
        name
        for name in found
        if (name in _OPERATORS or not name.startswith("_")) and hasattr(value, name)
    )


def _objects():
    from koloda.lab.batch import Batch
    from koloda.lab.encoding import encoding, observe
    from koloda.lab.openspiel import ISMCTS
    from koloda.lab.pettingzoo import env
    from koloda.lab.sweeps import sweep

    class Cheat:
        def choose(self, view):
            return "flip"

    ending = koloda.setup("durak", ["QS 7H", "JS 8H"], trump="S", leader=0)
    hint, solution = koloda.hint(ending.view(0)), koloda.solve(ending)
    ending.play("7H")
    review = koloda.review(ending)
    series = koloda.Series("prostoy", seed=5)
    game = series.deal()
    view = game.view(game.turn)
    stats = koloda.simulate("durak", games=50, seed=1, workers=1)
    standings = koloda.arena("durak", [Cheat, "random"], deals=2, seed=1, workers=1)
    batch, table = Batch("durak", size=2, seed=1), env("durak")
    table.reset(seed=1)
    return {
        "Card": koloda.Card("QS"),
        "Move": koloda.Move("transfer 7D"),
        "Rules": koloda.rules("durak"),
        "Option": koloda.rules("durak").option("throw_in"),
        "Game": game,
        "View": view,
        "Event": ending.events(1)[0],
        "Result": koloda.Series("durak").concede(koloda.new("durak", seed=1), 0),
        "Series": series,
        "KolodaError": view.refusal("take"),
        "Bot": _Only(koloda.bot("casual"), "choose", "interject"),
        "Hint": hint,
        "Hint.reason": _Only(hint.reason, "say"),
        "Solution": solution,
        "Review": review,
        "Review[0]": review[0],
        "Review.seats[0]": review.seats[0],
        "Stats": stats,
        "Stats.by_seat[0]": stats.by_seat[0],
        "Stats.lengths": stats.lengths,
        "Stats.lengths.mean": stats.lengths.mean,
        "Sweep": sweep("durak", {"players": [2, 3]}, games=10, seed=1, workers=1),
        "Standings": standings,
        "Standings.bots[0]": standings.bots[0],
        "Standings.pairings[0]": standings.pairings[0],
        "Standings.pairings[0].score": standings.pairings[0].score,
        "Standings.forfeits[0]": standings.forfeits[0],
        "Encoding": encoding("durak"),
        "Observation": observe(view),
        "Batch": batch,
        "Step": batch.reset(),
        "Environment": table,
        "ISMCTS": _Only(ISMCTS(1), "choose"),
    }


class _Only:
    """The members that the manual gives, of an object whose class is not public."""

    def __init__(self, value, *names):
        vars(self).update({name: getattr(value, name) for name in names})
