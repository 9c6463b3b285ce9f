"""A record, a page of positions at a time."""

from typing import TYPE_CHECKING

import koloda
from koloda import bot_moves
from koloda.errors import whole_number
from koloda.locales import catalogue, say
from koloda.study.frames import Json, Viewpoint
from koloda.table.names import all_apart, letters_of, one_line
from koloda.table.protocol import MOST_GIVEN

if TYPE_CHECKING:
    from koloda.engine.game import Game

PAGE = 200  # frames
_LONGEST_NAME = 24


def page(record: bytes, at: int, seat: int, hands_open: bool, lang: str) -> Json:
    """The page that has the position after `at` moves, or else the last."""
    from koloda.engine.interface import (  # Numba
        game_after,
        has_piles,
        has_unseen_cards,
        length_of,
        steps_of,
    )

    whole = koloda.load(record)
    total, names = length_of(whole), names_in(whole, lang)
    seat, bots = whole_number("seat", seat, 0, whole.players - 1), whole.notes.get(bot_moves.NOTE)
    viewpoint = Viewpoint(seat, hands_open, names, lang, bots=bot_moves.read(bots))
    first = min(at, total) // PAGE * PAGE
    before = max(first - 1, 0)
    # Noting 100,000 tricks would take many seconds, and no frame of theirs looks back.
    game = game_after(whole, before, earlier_events=not has_piles(whole.rules))
    frames = [] if first else [viewpoint.frame(game)]
    for mover, _, move in steps_of(whole, before, first + PAGE - 1):
        game.play(move, mover)
        frames.append(viewpoint.frame(game))
    if first + PAGE > total and whole.result is None:
        frames[-1] |= _cut_short(whole, frames[-1], names, lang)
    playable = first < MOST_GIVEN and not has_unseen_cards(game)
    return {
        "game": whole.name,
        "names": names,
        "teams": [whole.rules.team(place, whole.options) for place in range(whole.players)],
        "moves": total,
        "first": first,
        "frames": frames,
        "record": game.record() if playable else None,  # thus far, to play on from
    }


def _cut_short(game: "Game", last: Json, names: list[str], lang: str) -> Json:
    seat = game.notes.get("gave_up")
    if type(seat) is int and 0 <= seat < game.players:
        headline = say("table.gave_up", lang, name=names[seat])
        return {"headline": headline, "view": last["view"] | {"turn": None}}
    return {"headline": say("study.unfinished", lang, turn=last["headline"])}


def names_in(game: "Game", lang: str) -> list[str]:
    """From the notes of a table or of the terminal, where anyone may have typed anything."""
    notes = game.notes.get("terminal", game.notes)
    noted = notes.get("names") if isinstance(notes, dict) else None
    if not isinstance(noted, list) or len(noted) != game.players:
        noted = [""] * game.players
    given = _given_names(lang)
    names = [
        one_line(name[: 10 * _LONGEST_NAME]) if isinstance(name, str) else "" for name in noted
    ]
    names = ["".join(letters_of(name)[:_LONGEST_NAME]).strip() for name in names]
    return all_apart(
        given.get(name, name) or say("table.player", lang, number=seat + 1)
        for seat, name in enumerate(names)
    )


def _given_names(lang: str) -> dict[str, str]:
    """A table notes in English the names that it made up itself."""
    bots = [key for key in catalogue("en") if key.startswith("table.bot.")]
    return {say(key): say(key, lang) for key in bots} | {
        say("table.player", number=number): say("table.player", lang, number=number)
        for number in range(1, len(bots) + 1)
    }
