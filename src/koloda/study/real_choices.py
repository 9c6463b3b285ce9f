"""What can be entered next in a game with real cards, and why the other cards cannot."""

import re
from collections.abc import Iterator, Sequence

from koloda.cards import Card, cards_of
from koloda.engine.adapter import adapter_of
from koloda.engine.game import Game
from koloda.engine.interface import sight_of
from koloda.engine.unseen.game import PartlySeenGame
from koloda.errors import KolodaError
from koloda.locales import catalogue, say
from koloda.moves import Move
from koloda.records.reading import covers_out_of_order, with_passes
from koloda.study.frames import Json

_TO_THE_MOVER = re.compile(r"\byour?\b|\bseat\b")  # in a refusal's English


class Choices:
    def __init__(self, game: Game, you: int, names: Sequence[str], lang: str) -> None:
        assert isinstance(game, PartlySeenGame)
        self.game, self.you, self.names, self.lang = game, you, names, lang
        self.view, self.made = game.view(you), len(game.moves)

    def to_dict(self) -> Json:
        choices = [*self._moves(), *self._closing()]
        offered = {choice["card"] for choice in choices}
        deck = cards_of(sight_of(self.view).in_play)
        return {
            "choices": choices,
            "refusals": {str(card): self._why_not(card) for card in deck if card not in offered},
            "drawing": self._drawing(),
        }

    def _drawing(self) -> Json | None:
        """The cards that one has just drawn and not yet named."""
        draws = [e for e in self.view.events(self.made) if (e.kind, e.seat) == ("draw", self.you)]
        if not (count := sum(event.cards.count(None) for event in draws)):
            return None
        cards = [card for card in self.view.possible(self.you) if card not in self.view.hand]
        return {"count": count, "cards": cards}

    def _moves(self) -> Iterator[Json]:
        """In a bout, a card may be entered before those who were asked sooner have passed."""
        game, found = self.game, set[tuple[int, str]]()
        in_bouts = adapter_of(game.rules).line_per_round
        for now in with_passes(game) if in_bouts else [game]:
            assert isinstance(now, PartlySeenGame)
            if now.turn is None or now.round != game.round:
                break
            for step in range(game.players):
                seat = (now.turn + step) % game.players
                for move in now.possible_moves(seat):
                    is_wanted = now is game or move.card or move.word == "take"
                    if is_wanted and (seat, move) not in found:
                        found.add((seat, move))
                        yield self._choice(seat, move, [*now.moves[self.made :], (seat, move)])
        untried = [c for c in cards_of(sight_of(self.view).in_play) if (game.turn, c) not in found]
        for card, steps in covers_out_of_order(game, untried):
            yield self._choice(game.turn or 0, Move(card), steps) | {"replaces": len(steps) - 1}

    def _closing(self) -> Iterator[Json]:
        """One tap for all the passes that end a bout."""
        *before, closed = with_passes(self.game)
        in_bouts = adapter_of(self.game.rules).line_per_round
        if in_bouts and len(before) > 1 and closed.round != self.game.round:
            choice = self._choice(self.you, Move("pass"), closed.moves[self.made :])
            yield choice | {"seat": None, "text": say("real.do.all_pass", self.lang)}

    def _choice(self, seat: int, move: Move, steps: Sequence[tuple[int, str]]) -> Json:
        key = f"real.do.{move.word}{'.you' * (seat == self.you)}"
        key = key if key in catalogue("en") else "real.do.any"
        return {
            "seat": seat,
            "move": str(move),
            "card": move.card and str(move.card),
            "text": say(key, self.lang, name=self.names[seat], card=move.card, move=move),
            "steps": [[mover, str(made)] for mover, made in steps],
        }

    def _why_not(self, card: Card) -> str:
        """The refusal that its holder would get, unless it would seem to speak of the reader."""
        game, turn = self.game, self.game.turn
        if turn is None:
            return say("illegal.over", self.lang)
        holders = [seat for seat, hand in enumerate(game.hands) if card in hand]
        others = sorted(set(range(game.players)) - {self.you}, key=lambda seat: seat != turn)
        for seat in holders or others:
            error = _refusal(game, card, seat)
            if error and (seat == self.you or not _TO_THE_MOVER.search(error.say("en"))):
                return error.say(self.lang)
            if error and error.key == "illegal.unseen.lacks" and seat == turn:
                return say("real.lacks", self.lang, name=self.names[seat], card=card)
        key = "real.not_yours" if turn == self.you else "real.not_now"
        return say(key, self.lang, card=card, turn=self.view.headline(self.lang, self.names))


def _refusal(game: Game, card: Card, seat: int) -> KolodaError | None:
    try:
        game.copy().play(card, seat)
    except KolodaError as error:
        return error
    return None
