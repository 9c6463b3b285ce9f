"""First games: a short scripted deal of each game, which the real engine plays.

A step's words are in its game's `locales/`, under `lesson.GAME.STEP` and the same with `.note`.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from koloda.engine.parts import part
from koloda.errors import KolodaError
from koloda.games import rules
from koloda.games.lesson import Lesson, Step
from koloda.locales import say
from koloda.moves import read_moves

if TYPE_CHECKING:
    from koloda.engine.game import View

LEARNER = 0
_END = Step("end", "")


def has_lesson(game: str) -> bool:
    return part(rules(game).name, "lesson") is not None


def game_of(name: str) -> str:
    """The game that goes by this name, if it has a lesson."""
    _script(name)
    return rules(name).name


def _script(game: str) -> Lesson:
    if not (own := part(rules(game).name, "lesson")):
        raise KolodaError("error.coach.no_lesson", game=rules(game))
    script: Lesson = own.LESSON
    return script


def walk(game: str) -> Iterator[tuple[Step, "View"]]:
    """Each step, with what the learner sees before taking it. The last has no moves."""
    from koloda.start import setup

    lesson = _script(game)
    played = setup(game, lesson.hands, seed=0, **lesson.position)
    for step in lesson.steps:
        yield step, played.view(LEARNER)
        for move in read_moves(step.moves):
            played.play(move, LEARNER)
        for move in read_moves(step.replies):
            played.play(move)
    yield _END, played.view(LEARNER)


def lesson(game: str, lang: str) -> dict[str, Any]:
    """All that a page needs to show it, ready for JSON."""
    name, frames, told = rules(game).name, [], 0
    bots = range(len(_script(name).hands) - 1)
    names = [say("table.player", lang, number=1), *(say(f"table.bot.{n}", lang) for n in bots)]
    for step, view in walk(name):
        events, told = view.events(told), view.move + 1
        refusals = {card: view.refusal(card) for card in view.hand}
        frames.append(
            {
                "view": view.to_dict(),
                "events": [e.to_dict() | {"text": e.say(lang, names, LEARNER)} for e in events],
                "text": say(f"lesson.{name}.{step.name}", lang),
                "note": say(f"lesson.{name}.{step.name}.note", lang),
                "moves": list(read_moves(step.moves)),
                "refusals": {card: why.say(lang) for card, why in refusals.items() if why},
            }
        )
    recap = say(f"lesson.{name}.recap", lang)
    return {"game": name, "names": names, "recap": recap, "frames": frames}
