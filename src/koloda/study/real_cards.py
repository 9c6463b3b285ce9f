"""A game with real cards, as the page has it: one's own hand, and the moves entered since.

The page keeps all of it and sends it with each question, so nothing is stored. Its player has
seat 0. docs/study.md describes the route.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, Struct

import koloda
from koloda.cards import Card, deck_of
from koloda.errors import KolodaError, whole_number
from koloda.locales import catalogue, say
from koloda.study.frames import Json, Viewpoint
from koloda.table.protocol import codec

if TYPE_CHECKING:
    from koloda.engine.game import Game

YOU = 0
_MOST_STEPS = 1_000
_TRIAL_DEALS = 6  # one of so many has a trump to show
_LOG = 6  # moves

_Word = Annotated[str, Meta(max_length=40)]
Step = tuple[int, _Word]  # a seat and its move, or "draw 7H"


class Entry(Struct):
    steps: Annotated[list[Step], Meta(max_length=60)]
    replaces: Annotated[int, Meta(ge=0)] = 0  # of the steps before, where covers change places


class Asked(Struct):
    game: _Word
    players: int | None = None
    options: dict[_Word, bool | int | _Word] = {}
    dealer: int | None = None
    hand: Annotated[list[_Word], Meta(max_length=60)] | None = None
    trump: _Word | None = None
    leader: int | None = None
    shown: _Word | None = None
    entries: Annotated[list[Entry], Meta(max_length=_MOST_STEPS)] = []
    advise: bool = False

    @property
    def level(self) -> str:
        """That of the bot whose kernels the answer needs."""
        return "master" if self.advise else "casual"


def read(body: bytes) -> Asked:
    asked = codec.read(codec.parse(body), Asked)
    rules = koloda.rules(asked.game)
    if not rules.skill:
        raise KolodaError("error.coach.chance", game=rules)
    asked.game = rules.name
    asked.options = {rules.option(name).name: value for name, value in asked.options.items()}
    return asked


def answer(asked: Asked, lang: str) -> Json:
    """With no hand, what a deal is like; with `advise`, a hint; otherwise the position."""
    if asked.hand is None:
        return _about_a_deal(asked, lang)
    game = _played(asked)
    return koloda.hint(game.view(YOU)).to_dict(lang) if asked.advise else _position(game, lang)


def _trial(asked: Asked, seed: int = 0, dealer: int | None = None) -> "Game":
    options: Json = asked.options
    dealer = asked.dealer if dealer is None else dealer
    return koloda.new(asked.game, asked.players, seed=seed, dealer=dealer, **options)


def _about_a_deal(asked: Asked, lang: str) -> Json:
    trials = [_trial(asked, seed) for seed in range(_TRIAL_DEALS)]
    game = trials[0]
    events = [event for trial in trials for event in trial.events()]
    sizes = {len(_trial(asked, dealer=seat).hands[YOU]) for seat in range(game.players)}
    trumps = [event for event in events if event.kind == "trump"]
    return {
        "deck": _deck(game),
        "size": len(game.hands[YOU]),
        "trump": bool(trumps),
        "holds_trump": any(event.seat == YOU for event in trumps),
        "shows": any(event.kind == "show" for event in events),
        "dealer_matters": len(sizes) > 1 or any(event.seat is not None for event in trumps),
        "names": names_of(game.players, lang),
    }


def _deck(game: "Game") -> tuple[Card, ...]:
    return deck_of(int(game.options["cards"]), bool(game.options.get("jokers")))


def names_of(players: int, lang: str) -> list[str]:
    if players == 2:
        return [say("real.you", lang), say("real.opponent", lang)]
    others = [say("table.player", lang, number=seat + 1) for seat in range(1, players)]
    return [say("real.you", lang), *others]


def _dealt(asked: Asked) -> "Game":
    """A trial deal tells which places of the deck are one's own."""
    trial, hand = _trial(asked), list(koloda.read_cards(asked.hand or ()))
    assert trial.deck
    if len(hand) != len(trial.hands[YOU]):
        raise KolodaError("real.error.hand", count=len(trial.hands[YOU]))
    trump = None
    if any(event.kind == "trump" for event in trial.events()):
        trump = Card(asked.trump or "")
        if trial.deck[-1] in trial.hands[YOU] and trump not in hand:
            raise KolodaError("real.error.trump")
    own = iter(sorted(hand, key=lambda card: card == trump))
    deck = [next(own) if card in trial.hands[YOU] else "?" for card in trial.deck]
    deck[-1] = trump or deck[-1]
    leader = whole_number("leader", asked.leader, 0, trial.players - 1)
    options: Json = asked.options | {"leader": leader, "shown": asked.shown, "seed": 0}
    try:
        return koloda.new(asked.game, trial.players, deck=deck, dealer=trial.dealer, **options)
    except KolodaError as error:
        if error.key == "error.unseen.not_leader":
            why = f"real.error.leader.{asked.game}"
            plain = f"real.error.leader{'.you' * (leader == YOU)}"
            raise KolodaError(why if why in catalogue("en") else plain) from None
        raise


def _steps(entries: Iterable[Entry]) -> list[Step]:
    steps: list[Step] = []
    for entry in entries:
        steps[max(0, len(steps) - entry.replaces) :] = entry.steps
    if len(steps) > _MOST_STEPS:
        raise KolodaError("error.unseen.long", most=_MOST_STEPS)
    return steps


def _played(asked: Asked) -> "Game":
    game, drawn_at = _dealt(asked), 0
    for seat, move in _steps(asked.entries):
        round_before, made = game.round, len(game.moves)
        if not move.startswith("draw "):
            koloda.Move(move)
        elif made != drawn_at:  # naming it later would play all the moves since again
            raise KolodaError("real.error.late_draw")
        game.play(move, seat)
        drawn_at = made + 1 if game.round != round_before else drawn_at
    return game


def _position(game: "Game", lang: str) -> Json:
    from koloda.study.real_choices import Choices  # it brings in Numba

    names, view = names_of(game.players, lang), game.view(YOU)
    choices = Choices(game, YOU, names, lang)
    told = view.events(max(0, view.move - _LOG + 1))
    game.notes = {"names": ["", *names[1:]]}
    return {
        "game": game.name,
        "names": names,
        "teams": [game.rules.team(seat, game.options) for seat in range(game.players)],
        "frame": Viewpoint(YOU, False, names, lang, you=True).frame(game),
        "deck": _deck(game),
        "known": view.known,
        "unnamed": view.counts[YOU] - len(view.hand),
        "log": [event.say(lang, names, YOU) for event in told],
        "record": game.record(),
        **choices.to_dict(),
    }
