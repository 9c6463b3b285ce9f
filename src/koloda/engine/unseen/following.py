"""Follow a move in a game with unseen cards. The kernel alone says what is legal."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain, combinations
from typing import Any

from koloda.cards import Card, bits_of, cards_of, mask_of
from koloda.engine.adapter import Adapter
from koloda.engine.events import Note, Place, read_notes
from koloda.engine.layout import duplicate
from koloda.engine.memory import Memory, take_from_hand, union
from koloda.engine.notes import FACE_UP, Kind
from koloda.engine.state import NOBODY
from koloda.engine.unseen.entries import DRAW, FLIP, PAIR, Sighting
from koloda.engine.unseen.layouts import Layout, Slots, Stray, certain, match, narrowed, search
from koloda.engine.unseen.opening import SHOWING, Moment
from koloda.errors import IllegalMoveError
from koloda.moves import Move

_PULLED = "pulled"
_MOST_OTHERS = 2  # cards that a move can need besides its own: two mates, in a lead of Prostoy


class Following:
    """One move, with the cards that it is said to have turned up, pulled or discarded."""

    def __init__(
        self,
        adapter: Adapter,
        before: Moment,
        number: int,
        seat: int,
        move: Move,
        sightings: tuple[Sighting, ...] = (),
    ) -> None:
        self.adapter, self.before, self.number = adapter, before, number
        self.seat, self.move, self.slots = seat, move, before.memory.places
        self.card = 1 << move.card.code if move.card else 0
        self.sure = certain(self.slots)
        self.named = mask_of({c for s in sightings if s.word in (DRAW, FLIP) for c in s.cards})
        self.pairs = [0] * before.state.players
        for word, cards, whose in sightings:
            if word == PAIR:
                self.pairs[seat if whose is None else whose] |= mask_of(set(cards))
        self.action = -1
        self._tries, self._giver = before.tries, NOBODY

    def after(self) -> Moment | None:
        """None if no layout of the unseen cards allows it."""
        if self.card & ~union(self.slots[self.seat]) or self.named.bit_count() > 1:
            return None
        state = self.before.state
        near: dict[Place, int] = {seat: state.hands[seat] for seat in range(state.players)}
        return search(self._ways(), self._attempt, near)

    def _allows(self, hand: int) -> bool:
        sight = self._sight(hand)
        return self.adapter.action_of(self.move, sight.legal, sight) >= 0

    def _sight(self, hand: int) -> Any:
        self._scratch.hands[self.seat] = hand
        return self.adapter.sight(self._scratch, self.seat)

    @cached_property
    def _scratch(self) -> Any:
        return duplicate(self.before.state)

    def _ways(self) -> Iterator[Slots]:
        """Narrower slots, in each of which the move may be legal."""
        held, could = self.sure[self.seat] | self.card, union(self.slots[self.seat])
        if not (self._allows(held) or self._allows(could)):
            return
        if self.adapter.piles or self.move.number:
            yield from self._blind_ways()
            return
        yield narrowed(self.slots, self.seat, self.card)
        others = [1 << card for card in bits_of(could & ~held)]
        for size in range(min(_MOST_OTHERS, len(self.slots[self.seat]) - held.bit_count()) + 1):
            for more in map(sum, combinations(others, size)):
                if self._allows(held | more):
                    barred = sum(card for card in others if not self._allows(held | more | card))
                    yield narrowed(self.slots, self.seat, self.card | more, barred)

    def _blind_ways(self) -> Iterator[Slots]:
        """A move that takes a card without looking: a trial tells from where."""
        notes = self._step(self.before.state, self._action_in(self.before.state))[1]
        if self.adapter.piles:
            pile = self.slots[self.seat].copy()
            pile[sum(note.kind == Kind.FLIP for note in notes) - 1] &= self.named or -1
            yield {**self.slots, self.seat: pile}
            return
        giver = self._giver = next(note.other for note in notes if note.kind == Kind.PULL)
        could = union(self.slots[giver]) & (self.named or -1)
        likely = could & (self.pairs[self.seat] or self.before.state.hands[giver])
        for card in chain(bits_of(likely), bits_of(could & ~likely)):
            slots = narrowed(self.slots, giver, 1 << card)
            for seat, cards in enumerate(self.pairs):
                slots = narrowed(slots, seat, cards & ~(1 << card)) if cards else slots
            # The card to be pulled has a place to itself, so that its way tells which it is.
            rest = slots[giver].copy()
            if take_from_hand(rest, 1 << card):
                slots = narrowed({**slots, giver: rest}, _PULLED, holds=1 << card)
                yield {**slots, _PULLED: [1 << card]}

    def _action_in(self, state: Any) -> int:
        sight = self.adapter.sight(state, self.seat)
        return self.adapter.action_of(self.move, sight.legal, sight)

    def _step(self, before: Any, action: int) -> tuple[Any, list[Note]]:
        state = duplicate(before)
        self.adapter.step(state, self.seat, action)
        return state, read_notes(state, self.number)

    def _attempt(self, layout: Layout) -> tuple[Moment | None, Stray | None]:
        before = duplicate(self.before.state)
        if pulled := layout.get(_PULLED):
            layout[self._giver] += pulled
        self.adapter.rearrange(before, layout)
        self.action = self._action_in(before)
        if self.action < 0:
            return None, None
        self._tries += 1
        state, notes = self._pull(before, *pulled) if pulled else self._step(before, self.action)
        told, stray = self._told(notes)
        if stray := stray or self._clash(state):
            return None, stray
        shown = [0] * state.players
        for note in notes:
            shown[note.seat] |= note.cards if note.kind == Kind.PAIR else 0
        if any(said & ~cards for said, cards in zip(self.pairs, shown, strict=True)):
            return None, None
        return Moment(state, self.before.memory.after(told), tuple(told), self._tries), None

    def _pull(self, before: Any, card: Card) -> tuple[Any, list[Note]]:
        """The fan is in no order, so any place in it stands for the one that was chosen."""
        for action in bits_of(self.adapter.sight(before, self.seat).legal):
            state, notes = self._step(before, action)
            if any(note.kind == Kind.PULL and note.cards == 1 << card.code for note in notes):
                break
        return state, [n._replace(at=self.action) if n.kind == Kind.PULL else n for n in notes]

    def _told(self, notes: list[Note]) -> tuple[list[Note], Stray | None]:
        """The notes without their stand-ins; or the cards that all would have seen, unnamed."""
        memory, told, blind = self.before.memory, [], False
        for note in notes:
            route = note.route()
            if note.seen == FACE_UP:
                if note.kind in SHOWING and note.cards & ~self._may_show(memory, note):
                    return [], (note.seat, note.cards)
            elif not route:
                if blind:
                    continue
            elif note.cards != self.named and not _is_known(memory, note):
                note, blind = note._replace(cards=0), True
            told.append(note)
            if route and len(notes) > 1:
                memory = memory.after([note])
        return told, None

    def _may_show(self, memory: Memory, note: Note) -> int:
        if self.adapter.piles:
            return self.named or note.cards * _is_known(memory, note)
        return self.pairs[note.seat] | certain(memory.places)[note.seat]

    def _clash(self, state: Any) -> Stray | None:
        """Two cards that the rules would not have left in one hand."""
        if self._giver != NOBODY:
            sight = self.adapter.sight(state, self.seat)
            for seat, hand in enumerate(state.hands[: state.players]):
                for card in bits_of(hand):
                    if mates := self.adapter.kept_apart(sight, card) & hand:
                        return seat, 1 << card | mates & -mates
        return None

    def refusal(self) -> IllegalMoveError:
        """From what is known alone."""
        seat, move, could = self.seat, self.move, union(self.slots[self.seat])
        if move.word in self.adapter.verbs and move.card and self.card & ~could:
            return whereabouts(self.before.memory, move.card, seat)
        hand = self.sure[seat] | self.card if self._allows(0) else could
        if not self._allows(hand):
            return self.adapter.refusal(self._sight(hand), move)
        if self.adapter.piles and self.named.bit_count() == 1 and self.named & ~could:
            return whereabouts(self.before.memory, cards_of(self.named)[0], seat)
        if self.adapter.piles or move.number:
            said = self.named or any(self.pairs)
            return IllegalMoveError(f"illegal.unseen.{move.word}{'.other' * bool(said)}")
        return IllegalMoveError("illegal.unseen.no_hand", seat=seat)


def _is_known(memory: Memory, note: Note) -> bool:
    """Whether the card that it moves could be no other."""
    route = note.route()
    assert route
    row = memory.places[route[0]]
    return note.cards == (row[max(note.at, 0)] if memory.is_ordered(route[0]) else union(row))


def with_drawn(
    adapter: Adapter, before: Moment, moment: Moment, seat: int, cards: tuple[Card, ...]
) -> Moment:
    """The same move, with these among the cards that a seat drew."""
    notes = list(moment.notes)
    draws = [at for at, note in enumerate(notes) if note.kind == Kind.DRAW and note.seat == seat]
    for card in cards:
        if any(notes[at].cards == 1 << card.code for at in draws):
            continue
        memory = before.memory.after(notes)
        if (at := next((at for at in draws if not notes[at].cards), None)) is None:
            raise IllegalMoveError("illegal.unseen.drew", seat=seat, count=len(draws))
        if memory.seen >> card.code & 1 or not union(memory.places[seat]) >> card.code & 1:
            raise whereabouts(memory, card, seat)
        notes[at] = notes[at]._replace(cards=1 << card.code)
    memory, state = before.memory.after(notes), duplicate(moment.state)
    if (layout := match(memory.places)) is None:
        raise IllegalMoveError("illegal.unseen.no_hand", seat=seat)
    adapter.rearrange(state, layout)
    return Moment(state, memory, tuple(notes), moment.tries)


def whereabouts(memory: Memory, card: Card, seat: int) -> IllegalMoveError:
    """Why a card cannot be the one that a seat plays or draws."""
    if not memory.in_play >> card.code & 1:
        return IllegalMoveError("illegal.unseen.no_such_card", card=card)
    for place, cards in certain(memory.places).items():
        if cards >> card.code & 1:
            where = "hand" if isinstance(place, int) else place
            return IllegalMoveError(f"illegal.unseen.in_{where}", card=card, seat=place)
    return IllegalMoveError("illegal.unseen.lacks", card=card, seat=seat)
