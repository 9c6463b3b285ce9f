"""What the winning chances of both Fool games are fitted by.

A net learnt against weaker players too, so its own opinion is hopeful.
"""

from koloda.engine.game import View


def situation(view: View, to_the_end: bool) -> str:
    if to_the_end:
        return "to the end"
    return "teams" if view.options.get("teams") else "two" if view.players == 2 else "many"
