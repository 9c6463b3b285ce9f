"""Lessons: short scripted deals, which the real engine plays.

A first game is named as its game is, and any other lesson `GAME.TOPIC`. A step's words are in its
game's `locales/`, under `lesson.NAME.STEP`, and the same with `.note` or with a mistaken move.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from koloda.coach.other_moves import answers
from koloda.engine.parts import part
from koloda.errors import KolodaError, quoted
from koloda.games import rules
from koloda.games.lesson import Script, Step
from koloda.locales import say
from koloda.moves import read_moves

if TYPE_CHECKING:
    from koloda.engine.game import Game

LEARNER = 0


def has_lesson(game: str) -> bool:
    return part(rules(game).name, "lesson") is not None


def topics(game: str) -> list[str]:
    """The names of the lessons that follow a game's first, in order."""
    name = rules(game).name
    return [f"{name}.{topic}" for topic in getattr(part(name, "lesson"), "TOPICS", ())]


def named(typed: str) -> str:
    """A lesson's own name, where its game may go by another."""
    game, dot, topic = typed.partition(".")
    if not has_lesson(game):
        raise KolodaError("error.coach.no_lesson", game=rules(game))
    name = rules(game).name + dot + topic
    if dot and name not in topics(game):
        raise KolodaError("error.coach.no_topic", game=rules(game), topic=quoted(topic))
    return name


def game_of(name: str) -> str:
    return named(name).partition(".")[0]


def scripts(name: str) -> list[Script]:
    game, _, topic = named(name).partition(".")
    own: Any = part(game, "lesson")
    return own.TOPICS[topic] if topic else [own.LESSON]


def _pass_if_forced(game: "Game", before: str) -> None:
    while before != "pass" and game.legal_moves() == ["pass"]:
        game.play("pass")


def follow(game: "Game", moves: str) -> None:
    for move in read_moves(moves):
        _pass_if_forced(game, move)
        game.play(move)


def walk(name: str) -> Iterator[tuple[Script, Step, "Game"]]:
    """Each step, with a copy of the game before it. A deal's last step has no moves."""
    from koloda.start import setup

    deals = scripts(name)
    for number, script in enumerate(deals, 1):
        game = setup(game_of(name), script.hands, seed=0, **script.position)
        follow(game, script.opening)
        for step in [*script.steps, Step("end" if number == len(deals) else f"end_{number}", "")]:
            _pass_if_forced(game, step.moves)
            yield script, step, game.copy()
            for move in read_moves(step.moves):
                game.play(move, LEARNER)
            follow(game, step.replies)


def lesson(name: str, lang: str) -> dict[str, Any]:
    """All that a page needs to show it, ready for JSON."""
    name, first = named(name), scripts(name)[0]
    bots = range(len(first.hands) - 1)
    names = [say("table.player", lang, number=1), *(say(f"table.bot.{n}", lang) for n in bots)]
    frames, told = [], 0
    for script, step, game in walk(name):
        view, key = game.view(LEARNER), f"lesson.{name}.{step.name}"
        events, told = view.events(told), view.move + 1 if step.moves else 0
        refusals = {card: view.refusal(card) for card in view.hand}
        frames.append(
            {
                "view": view.to_dict(),
                "events": [e.to_dict() | {"text": e.say(lang, names, LEARNER)} for e in events],
                "hands": [[*map(str, hand)] for hand in game.hands] if script.open_hands else None,
                "text": say(key, lang),
                "note": say(f"{key}.note", lang),
                "moves": list(read_moves(step.moves)),
                "refusals": {card: why.say(lang) for card, why in refusals.items() if why},
                "answers": {tried: why.say(lang) for tried, why in answers(view, step).items()},
                "mistakes": {move: say(f"{key}.{move}", lang) for move in step.mistakes},
            }
        )
    played = rules(game_of(name))
    options = {o.name: first.position[o.name] for o in played.options if o.name in first.position}
    about = {"name": name, "game": played.name, "options": options, "names": names}
    return about | {"recap": say(f"lesson.{name}.recap", lang), "frames": frames}
