"""One way of reading a record so far, and the ways in which it can take the next item.

No rule is known here. A way is tried on a copy of the game, and stands if the game allows it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple

from koloda.cards import Card
from koloda.engine.adapter import adapter_of
from koloda.engine.game import Game
from koloda.engine.interface import game_after, length_of
from koloda.engine.unseen.entries import DRAW, Sighting
from koloda.engine.unseen.game import PartlySeenGame
from koloda.errors import IllegalMoveError, KolodaError
from koloda.moves import TRANSFERS, WORDS, Move
from koloda.records.items import Item
from koloda.records.words import CLOSE, END, FAULT, MOVE, SEEN, Token

_CLOSERS = (WORDS["pass"], WORDS["done"])
_MOST_ORDERS = 400  # moves tried, to put one bout's covers in order


class Made(NamedTuple):
    seat: int
    move: Move
    on: Card | None = None  # the card that it was said to cover


@dataclass(frozen=True)
class Reading:
    game: Game  # never played on: each move makes a copy
    began: Game  # as this round did
    written: tuple[Made, ...] = ()  # this round's moves, in the record's order
    reordered: bool = False
    waiting: tuple[tuple[Token, Card | None], ...] = ()  # written sooner than the rules ask
    spare: int = 0  # passes in a row that the rules did not ask for
    last_round: tuple[Made, ...] = ()


Way = tuple[Reading, bool]  # and whether it takes the item just as it is written


class Reader:
    def __init__(self) -> None:
        self.tries = 0
        self.error: KolodaError | None = None  # the first since it was cleared

    def ways(self, reading: Reading, item: Item) -> Iterator[Way]:
        """The most literal come first."""
        token = item.token
        if token.kind == FAULT:
            self.error = token.error
        elif token.kind == SEEN:
            yield from self._seen(reading, token.sightings[0])
        elif token.kind in (CLOSE, END):
            yield from self._closed(reading, token)
        elif item.mate:
            yield from self._pair(reading, item)
        elif item.adjoins and _was_just_shown(reading, token):  # it stays in the hand
            yield reading, True
        else:
            if token.card and item.after == SEEN:
                yield from self._seen(reading, Sighting(DRAW, (token.card,)), closing=False)
            yield from self._move(reading, token)
            if token.move in _CLOSERS or token.move == "take":
                yield from self._word_for_another(reading, token)
            elif token.card and item.adjoins and _was_just_seen(reading, token.card):
                yield reading, False

    def _refuse(self, error: KolodaError, move: Move | None = None) -> None:
        self.error = self.error or (
            error.within("error.record.move_is", move=move) if move else error
        )

    def _played(self, game: Game, made: Made, sightings: tuple[Sighting, ...] = ()) -> Game | None:
        self.tries += 1
        game = game.copy()
        try:
            if isinstance(game, PartlySeenGame):
                game.enter(made.move, sightings, made.seat)
            else:
                game.play(made.move, made.seat)
                _check_seen(game, sightings, length_of(game))
            if made.on and (beaten := _covered(game)) != made.on:
                key = "illegal.record.covers" if beaten else "illegal.record.no_cover"
                raise IllegalMoveError(key, on=made.on, beaten=beaten)
        except KolodaError as error:
            self._refuse(error, made.move)
            return None
        return game

    def _step(
        self, reading: Reading, made: Made, seen: tuple[Sighting, ...] = ()
    ) -> Reading | None:
        """Just this move by just this seat. A cover may reorder the bout's cards."""
        game, written = self._played(reading.game, made, seen), (*reading.written, made)
        reordered, is_turn = reading.reordered, made.seat == reading.game.turn
        if (reordered or not game) and is_turn and made.move.word == "lay" and len(written) > 2:
            other = self.in_order(reading.began, written) if _is_asked_to_cover(reading) else None
            game, reordered = other or game, reordered or bool(other)
        if game is None:
            return None
        if game.round == reading.game.round:
            return replace(reading, game=game, written=written, reordered=reordered, spare=0)
        return None if reading.waiting else Reading(game, game, last_round=written)

    def in_order(self, began: Game, written: Sequence[Made]) -> Game | None:
        """Each seat's cards change places until all is legal, the earliest changing last."""
        cards, last_try = [made.move.card for made in written], self.tries + _MOST_ORDERS

        def go_on(game: Game, unused: list[int]) -> Game | None:
            if not unused or game.round != began.round:
                return None if unused else game
            turn = written[len(written) - len(unused)]
            for at in unused:
                made = written[at]
                if (made.seat, made.move.word) != (turn.seat, turn.move.word):
                    continue
                after = self._played(game, made) if self.tries < last_try else None
                # No card covers one that had not yet been laid.
                fits = after and ((on := _covered(after)) is None or on in cards[:at])
                if after and fits and (found := go_on(after, [n for n in unused if n != at])):
                    return found
                if made.move.word != "lay":
                    break
            return None

        error, found = self.error, go_on(began, list(range(len(written))))
        self.error = error
        return found

    def with_passes(self, reading: Reading) -> Iterator[Reading]:
        """As it is, and after each pass that could have gone unwritten."""
        yield reading
        verbs = adapter_of(reading.game.rules).verbs
        for _ in range(reading.game.players):
            word = next((word for word in _CLOSERS if word in verbs), None)
            if word is None or (turn := reading.game.turn) is None:
                return
            error, after = self.error, self._step(reading, Made(turn, word))
            self.error = error
            if after is None:
                return
            yield (reading := after)

    def _move(
        self, reading: Reading, token: Token, on: Card | None = None, settle: bool = True
    ) -> Iterator[Way]:
        found = False
        for after, literal in self._made(reading, token, on):
            found = True
            yield self._settled(after) if settle else after, literal
        if not found and token.card and self._may_wait(reading, token):
            yield replace(reading, waiting=(*reading.waiting, (token, on))), False

    def _made(self, reading: Reading, token: Token, on: Card | None) -> Iterator[Way]:
        move, guessed = token.move, False
        assert move
        for now in self.with_passes(reading):
            game = now.game
            guessed |= now is not reading and _told_of_a_hand(game)
            turn = game.turn or 0
            others = [] if reading.spare and reading.written else range(1, game.players)
            seats = [turn, *((turn + step) % game.players for step in others)]
            for seat in seats if token.seat is None else [token.seat]:
                if guessed and token.seat is None and move.card not in game.hands[seat]:
                    continue
                literal = now is reading and (seat == turn or token.seat is not None)
                if after := self._step(now, Made(seat, move, on), token.sightings):
                    yield after, literal
                    if literal and not move.card:
                        return
                elif token.card and seat == turn and not on:  # a transfer, without the word
                    transfer = Made(seat, TRANSFERS[token.card.code])
                    if game.options.get("transfer") and (after := self._step(now, transfer)):
                        yield after, False

    def _may_wait(self, reading: Reading, token: Token) -> bool:
        """People throw in without waiting to be asked, and cover the cards in any order."""
        game = reading.game
        if token.seat in (None, game.turn) and _is_too_soon(game, token):
            return True
        if reading.waiting or not reading.written:
            return 0 < len(reading.waiting) < len(reading.written) + game.players
        if isinstance(game, PartlySeenGame) and token.seat not in (None, game.turn):
            return True
        seats = [seat for seat in range(game.players) if token.seat in (None, seat)]
        return any(token.move in game.view(seat).early_moves() for seat in seats)

    def _settled(self, reading: Reading) -> Reading:
        """With those of the waiting cards played that now can be."""
        error = self.error
        for at, (token, on) in enumerate(waiting := reading.waiting):
            rest = replace(reading, waiting=waiting[:at] + waiting[at + 1 :])
            for after, _ in self._made(rest, token, on):
                if (after.written or after.last_round)[: len(rest.written)] == rest.written:
                    self.error = error
                    return self._settled(after)
        self.error = error
        return reading

    def _pair(self, reading: Reading, item: Item) -> Iterator[Way]:
        """Only one of two cards can beat the other, so they may come in either order."""
        assert item.mate
        laid = [made.move.card for made in reading.written]
        orders = [(item.token, item.mate), (item.mate, item.token)][: 1 + bool(item.mate.card)]
        found = False
        for attack, cover in sorted(orders, key=lambda order: order[0].card not in laid):
            on = attack.card if cover.card else None
            there = [(reading, True)] if attack.card in laid else None
            for led, literal in there or self._move(reading, attack, settle=False):
                for after, _ in self._move(self._settled(led), cover, on):
                    found = True
                    yield after, literal
                if led.game.turn == reading.game.turn or not reading.written:  # a lead of several
                    yield replace(led, waiting=(*led.waiting, (cover, on))), False
            if found:
                return
        if item.doubtful:
            for first, literal in self._move(reading, item.token):
                yield from ((after, literal) for after, _ in self._move(first, item.mate))

    def _closed(self, reading: Reading, token: Token) -> Iterator[Way]:
        """ "Бито" ends the bout, however many have still to pass; and a result, the game."""
        for now in self.with_passes(reading):
            over = now.game.turn is None
            if over or (token.kind == CLOSE and now is not reading and not now.written):
                yield now, True
                break
        if token.kind == END:
            return self._refuse(IllegalMoveError("illegal.record.not_over"))
        one_pass = Token(MOVE, WORDS["pass"])
        if not reading.written or len(list(self.with_passes(reading))) != 2:
            yield from ((after, False) for after, _ in self._move(reading, one_pass))
            yield from self._word_for_another(reading, one_pass)
        return None

    def _word_for_another(self, reading: Reading, token: Token) -> Iterator[Way]:
        """A word that ends a lead or a bout, where the rules have another for it, or none."""
        game, said = reading.game, [made.move for made in reading.written]
        passes = [*self.with_passes(reading)][1:]
        if token.move == "take":  # said again, as the cards are picked up
            if token.times == 1 and "take" in said and passes and not passes[-1].written:
                yield passes[-1], False
            elif token.times == 1 and not said and "take" in [m.move for m in reading.last_round]:
                yield reading, False
        elif passes:
            if token.move not in adapter_of(game.rules).verbs and token.seat in (None, game.turn):
                yield passes[0], False
        elif reading.spare < game.players:
            in_bouts = adapter_of(game.rules).line_per_round and length_of(game) > 0
            if game.turn is None or (in_bouts and (not said or _is_asked_to_cover(reading))):
                yield replace(reading, spare=reading.spare + 1), False

    def _seen(self, reading: Reading, sighting: Sighting, closing: bool = True) -> Iterator[Way]:
        """Cards are drawn once the bout is over."""
        *_, closed = self.with_passes(reading) if closing else [reading]
        for now in [closed, reading] if closed is not reading and not closed.written else [reading]:
            game = now.game.copy()
            try:
                if isinstance(game, PartlySeenGame):
                    game.enter(None, (sighting,), None)
                else:
                    _check_seen(game, [sighting], length_of(now.began))
            except KolodaError as error:
                self._refuse(error)
                continue
            began = game
            for _ in now.written:
                (began := began.copy()).undo()
            yield replace(now, game=game, began=began), True
            return


def with_passes(game: Game) -> list[Game]:
    """As it is, and after each of the passes that could come next."""
    return [reading.game for reading in Reader().with_passes(Reading(game, game))]


def covers_out_of_order(
    game: Game, cards: Sequence[Card]
) -> Iterator[tuple[Card, list[tuple[int, Move]]]]:
    """Those that the defender can add if the bout's cards change places, and its moves then."""
    began, moves, turn = game, game.moves, game.turn
    while (
        length_of(began) and (before := game_after(began, length_of(began) - 1)).round == game.round
    ):
        began = before
    written = tuple(Made(*made) for made in moves[length_of(began) :])
    unanswered = accumulate(-1 if m.seat == turn else 1 for m in written if m.move.card)
    reader, reading = Reader(), Reading(game, began, written)
    if turn is None or max(unanswered, default=0) < 2 or not _is_asked_to_cover(reading):
        return
    for card in cards:
        made = Made(turn, Move(card))
        if reader.tries < 10 * _MOST_ORDERS and (found := reader.in_order(began, [*written, made])):
            yield card, list(found.moves[length_of(began) :])


def _covered(game: Game) -> Card | None:
    """The card that the last move beat."""
    return next((event.on for event in game.events(length_of(game)) if event.on), None)


def _is_too_soon(game: Game, token: Token) -> bool:
    """Whether a card covers one that the rules have answered later."""
    try:
        game.copy().play(token.move or "")
    except KolodaError as error:
        return error.key.endswith(".in_order")
    return False


def _is_asked_to_cover(reading: Reading) -> bool:
    return reading.game.view(None).phase == "defend"


def _told_of_a_hand(game: Game) -> bool:
    """Such a pass is not taken for granted, unless the next card is known to be another's."""
    return isinstance(game, PartlySeenGame) and game.told_of_a_hand()


def _was_just_shown(reading: Reading, token: Token) -> bool:
    if not reading.written or reading.written[-1].move != "show":
        return False
    events = reading.game.events(length_of(reading.game))
    return token.card is not None and any(token.card in event.cards for event in events)


def _was_just_seen(reading: Reading, card: Card) -> bool:
    game = reading.game
    laid = [made.move.card for made in reading.written or reading.last_round]
    shown = [e.cards for e in game.events(length_of(game)) if e.kind != "draw" and e.move]
    return card in laid or any(card in cards for cards in shown)


def _check_seen(game: Game, sightings: Sequence[Sighting], since: int) -> None:
    """Where every card is known, saying what was drawn is only a check."""
    for _, cards, seat in sightings:
        events = [e for e in game.events(max(since, 1)) if e.kind != "discard"]
        seen = {card for event in events if seat in (None, event.seat) for card in event.cards}
        if strange := [card for card in cards if card not in seen]:
            raise IllegalMoveError("illegal.unseen.no_sighting", cards=strange)
