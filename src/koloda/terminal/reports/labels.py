"""What a report of simulations calls things, in the terminal and in a plot."""

from koloda.games import rules
from koloda.lab.stats import Stats
from koloda.lab.sweeps import Sweep
from koloda.locales import say
from koloda.terminal.render.house_rules import unusual_rules


def title(found: Sweep, lang: str) -> str:
    first = found.runs[0]
    if "players" in found.swept:
        return rules(first.game).title(lang)
    return say("terminal.stats.title", lang, game=rules(first.game), count=first.players)


def headings(found: Sweep, lang: str) -> list[str]:
    """Of the swept settings."""
    game = rules(found.runs[0].game)
    return [
        say(f"lab.{name}", lang) if name in ("players", "bots") else game.option(name).label(lang)
        for name in found.swept
    ]


def of_run(found: Sweep, run: Stats, lang: str) -> list[str]:
    """Their values in one run."""
    game = rules(run.game)
    return [
        str(value) if name in ("players", "bots") else game.option(name).describe(value, lang)
        for name, value in found.values(run).items()
    ]


def house_rules(found: Sweep, lang: str) -> str:
    """Those that all the runs share, and that differ from the usual."""
    first = found.runs[0]
    shared = first.options | dict.fromkeys(found.swept, "")
    return unusual_rules(rules(first.game), first.players, shared, lang)
