"""The table as plain text."""

from collections.abc import Sequence
from functools import lru_cache

from koloda.cards import Card, cards_of, spell
from koloda.engine.adapter import adapter_of
from koloda.engine.events import name_of
from koloda.engine.knowledge import SeatKnowledge
from koloda.engine.result import result_of
from koloda.engine.state import NOBODY
from koloda.locales import catalogue, say
from koloda.moves import Move


def _all_names(players: int, lang: str, names: Sequence[str] | None) -> list[str]:
    return [name_of(seat, names, lang) for seat in range(players)]


def table_lines(knowledge: SeatKnowledge, lang: str, names: Sequence[str] | None) -> list[str]:
    settings = knowledge.settings
    adapter = adapter_of(settings.rules)
    return adapter.lines(adapter.table(knowledge), lang, _all_names(settings.players, lang, names))


def headline(
    knowledge: SeatKnowledge, lang: str, names: Sequence[str] | None, legal: Sequence[Move]
) -> str:
    rules, sight = knowledge.settings.rules, knowledge.sight
    adapter = adapter_of(rules)
    if (turn := sight.turn) != NOBODY:
        words = frozenset([move.word for move in legal]) if turn == sight.seat else None
        return _asking(adapter.phase(sight), words, lang).format(name=name_of(turn, names, lang))
    result = result_of(sight, sight.counts, adapter.lasting_wins)
    if not result.losers:
        return say("result.stalled" if result.stalled else "result.draw", lang)
    seats: Sequence[int]
    if len(result.winners) == 1 and (len(result.losers) > 1 or adapter.lasting_wins):
        key, seats = "result.wins", result.winners
    elif len(result.losers) > 1:
        key, seats = "result.lose", result.losers
    else:
        key, seats = _own_or(f"result.{rules.name}", "result.loses"), result.losers
    if list(seats) == [sight.seat]:
        key += ".you"
    return say(key, lang, name=", ".join([name_of(s, names, lang) for s in seats]))


def _own_or(key: str, shared: str) -> str:
    return key if key in catalogue("en") else shared


@lru_cache(maxsize=256)
def _asking(phase: str, words: frozenset[str] | None, lang: str) -> str:
    """With a hole for the name. The reader is offered just the `words` that they may say."""
    key = _own_or(f"ask.{phase}", "ask.any")
    if words is not None:
        key = _own_or(f"{key}.you.{'.'.join(sorted(words - {'swap'}))}", f"{key}.you")
    return say(key, lang, name="{name}")


def draw(
    knowledge: SeatKnowledge,
    lang: str,
    names: Sequence[str] | None,
    legal: Sequence[Move],
    hands: Sequence[Sequence[Card]] | None = None,
) -> str:
    """With `hands`, every hand lies open."""
    sight = knowledge.sight
    names = _all_names(sight.players, lang, names)
    width = max(map(len, names))
    lines = [knowledge.settings.rules.title(lang)]
    for seat, count in enumerate(sight.counts[: sight.players]):
        cards = hands[seat] if hands else cards_of(sight.hand) if seat == sight.seat else ()
        holding = spell(cards, lang) or say("cards" if count else "no_cards", lang, count=count)
        lines.append(f"{'>' if seat == sight.turn else ' '} {names[seat]:{width}}  {holding}")
    lines += table_lines(knowledge, lang, names)
    return "\n".join([*lines, headline(knowledge, lang, names, legal)])
