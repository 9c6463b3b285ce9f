"""The table as plain text."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from koloda.cards import Card, spell
from koloda.engine.events import name_of
from koloda.locales import say

if TYPE_CHECKING:
    from koloda.engine.view import View


def all_names(view: "View", lang: str, names: Sequence[str] | None) -> list[str]:
    return [name_of(seat, names, lang) for seat in range(view.players)]


def headline(view: "View", lang: str, names: Sequence[str] | None) -> str:
    result = view.result
    seats: Sequence[int]
    if result is None:
        assert view.turn is not None
        key, seats = f"ask.{view.phase}", [view.turn]
    elif not result.losers:
        return say("result.stalled" if result.stalled else "result.draw", lang)
    elif len(result.winners) == 1 and (len(result.losers) > 1 or view._adapter.lasting_wins):
        key, seats = "result.wins", result.winners
    elif len(result.losers) > 1:
        key, seats = "result.lose", result.losers
    else:
        key, seats = f"result.{view.rules.name}", result.losers
    if list(seats) == [view.seat]:
        key += ".you"
    return _with_a_hole(key, lang).format(name=", ".join([name_of(s, names, lang) for s in seats]))


@lru_cache(maxsize=256)
def _with_a_hole(key: str, lang: str) -> str:
    return say(key, lang, name="{name}")


def draw(
    view: "View",
    lang: str,
    names: Sequence[str] | None,
    hands: Sequence[Sequence[Card]] | None = None,
) -> str:
    """With `hands`, every hand lies open."""
    names = all_names(view, lang, names)
    width = max(map(len, names))
    lines = [view.rules.title(lang)]
    for seat, count in enumerate(view.counts):
        cards = hands[seat] if hands else view.hand if seat == view.seat else ()
        holding = spell(cards, lang) or say("cards" if count else "no_cards", lang, count=count)
        lines.append(f"{'>' if seat == view.turn else ' '} {names[seat]:{width}}  {holding}")
    return "\n".join([*lines, *view.table_lines(lang, names), headline(view, lang, names)])
