"""Play a record's moves: just as they stand if they can be, or else as a person would read them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from koloda.cards import Card, skip_gap, tidy
from koloda.engine.game import Game
from koloda.engine.interface import game_after, has_unseen_cards, length_of
from koloda.errors import AmbiguousError, IllegalMoveError, KolodaError, RecordError
from koloda.locales import Phrase
from koloda.moves import Move, move_at
from koloda.records.items import Item, items_of
from koloda.records.reading import Reader, Reading, Way
from koloda.records.words import tokens_of

LONGEST_TYPED = 100_000  # letters of moves that need more than playing as they stand
_MOST_ITEMS = 5_000
_MOST_TRIES, _MOST_TRIES_UNSEEN = 150_000, 25_000
_FURTHEST_BACK = 40  # items: how late the record may show that an earlier reading was wrong

_COMMENT = re.compile(r"#(?![0-9]).*")
_AFTER_MOVE = re.compile(
    r"(?:\s*\(\s*(?:seat|место)\s*(?P<seat>[0-9]{1,3})\s*\))?"
    r"(?:\s*[x×х*]\s*(?P<times>[1-9][0-9]{0,8})(?![0-9]))?"
)


def play_moves(starts: Sequence[Game], moves: str, names: Mapping[str, int]) -> list[Game]:
    """Those of the starts from which the moves can be played, after them."""
    if not has_unseen_cards(game := starts[0]):
        try:
            return [_as_they_stand(game, moves)]
        except KolodaError:
            if len(moves) > LONGEST_TYPED or length_of(game) >= _MOST_ITEMS:
                raise
        starts = [game_after(game, 0)]
    if len(moves) > LONGEST_TYPED:
        raise RecordError("error.record.long_moves", most=LONGEST_TYPED)
    items = list(islice(items_of(tokens_of(moves, names)), _MOST_ITEMS))
    searches = [_Search(items, start) for start in starts]
    if games := [found for search in searches if (found := search.run())]:
        return games
    raise max(searches, key=lambda search: search.furthest).refusal()


def _as_they_stand(game: Game, moves: str) -> Game:
    """Each word is one move, of the seat to move unless it says whose. Koloda writes so."""
    try:
        text = tidy(_COMMENT.sub("", moves), len(moves))
        at = skip_gap(text, 0)
        while at < len(text):
            move, at = move_at(text, at)
            after = _AFTER_MOVE.match(text, at)
            assert after is not None
            try:
                for _ in range(int(after["times"] or 1)):
                    game.play(move, None if after["seat"] is None else int(after["seat"]))
            except KolodaError as error:
                raise error.within("error.record.move_is", move=move) from None
            at = skip_gap(text, after.end())
    except KolodaError as error:
        raise error.within("error.record.move", number=length_of(game) + 1) from None
    return game


class _Fork(NamedTuple):
    at: int
    before: Reading
    ways: Iterator[Way]
    literal: bool  # the way that was taken


class _Search:
    """Depth first, so a literal reading stands unless the rest of the record rules it out."""

    def __init__(self, items: Sequence[Item], start: Game) -> None:
        self.items, self.start, self.reader = items, start, Reader()
        self.most_tries = _MOST_TRIES_UNSEEN if has_unseen_cards(start) else _MOST_TRIES
        self.furthest = 0
        self._error: KolodaError | None = None
        self._dead_ends: set[object] = set()

    def run(self) -> Game | None:
        if not (found := self._from(0, Reading(self.start, self.start), note=True)):
            return None
        game, forks = found
        for at, _, ways, literal in reversed(forks):
            for other, _ in () if literal else ways:
                if (second := self._from(at + 1, other)) and (why := _difference(game, second[0])):
                    raise why.within("error.record.move", number=self._number(at))
        return game

    def _from(
        self, at: int, reading: Reading, note: bool = False
    ) -> tuple[Game, list[_Fork]] | None:
        forks: list[_Fork] = []
        deepest = at
        while True:
            if at == len(self.items) and self._is_whole(reading):
                return reading.game, forks
            if at < len(self.items) and _key(at, reading) not in self._dead_ends:
                forks.append(_Fork(at, reading, self.reader.ways(reading, self.items[at]), True))
            deepest = max(deepest, at)
            while True:
                if not forks or forks[-1].at < deepest - _FURTHEST_BACK:
                    return None
                if self.reader.tries > self.most_tries:
                    raise (
                        self.refusal() if self._error and note else RecordError("error.record.hard")
                    )
                fork, self.reader.error = forks.pop(), None
                if way := next(fork.ways, None):
                    break
                self._dead_ends.add(_key(fork.at, fork.before))
                if note and not _is_unfinished(fork.before):
                    self._note_error(fork.at, self.reader.error)
            if note and _is_unfinished(way[0]) and not _is_unfinished(fork.before):
                self._note_error(fork.at, self.reader.error)  # in case nothing bears it out
            forks.append(fork._replace(literal=way[1]))
            at, reading = fork.at + 1, way[0]

    def _is_whole(self, reading: Reading) -> bool:
        if len(self.items) == _MOST_ITEMS:
            raise RecordError("error.record.hard")
        return not _is_unfinished(reading)

    def _note_error(self, at: int, error: KolodaError | None) -> None:
        if error and (self._error is None or at > self.furthest):
            self.furthest, self._error = at, error

    def _number(self, at: int) -> int:
        """Counted as the record has them."""
        return 1 + sum(1 + bool(item.mate) for item in self.items[:at])

    def refusal(self) -> KolodaError:
        error = self._error or IllegalMoveError("illegal.not_your_turn")
        return error.within("error.record.move", number=self._number(self.furthest))


def _is_unfinished(reading: Reading) -> bool:
    """A card is left waiting, or a pass that the defender's move has yet to bear out."""
    return bool(reading.waiting or (reading.spare and reading.written))


def _key(at: int, reading: Reading) -> object:
    game = reading.game
    return at, game.round, game.turn, game.hands, reading.written, reading.waiting, reading.spare


def _difference(one: Game, other: Game) -> AmbiguousError | None:
    """The first card that two readings give to different seats or bouts."""
    laid = _cards(one), _cards(other)
    for ours in sorted(laid[0] - laid[1], key=lambda made: made.number):
        for theirs in sorted(made for made in laid[1] - laid[0] if made.card == ours.card):
            key = "error.record.reading"
            return AmbiguousError(
                "error.record.two_readings",
                one=Phrase(key, **ours._asdict()),
                other=Phrase(key, **theirs._asdict()),
            )
    return None


class _Laid(NamedTuple):
    card: Card
    number: int  # of the round
    seat: int
    move: Move


def _cards(game: Game) -> set[_Laid]:
    again, made = game_after(game, 0), []
    for seat, move in game.moves:
        if move.card:
            made.append(_Laid(move.card, again.round + 1, seat, move))
        again.play(move, seat)
    return set(made)
