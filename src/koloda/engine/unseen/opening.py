"""The start of a game with unseen cards: what its deal showed, and who moves first."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from koloda.cards import CARDS, Card, bits_of, cards_of, mask_of
from koloda.engine.adapter import adapter_of
from koloda.engine.event_log import EventLog
from koloda.engine.events import DISCARD, PACK, Note
from koloda.engine.memory import Memory
from koloda.engine.notes import FACE_DOWN, FACE_UP, Kind
from koloda.engine.origin import Origin
from koloda.engine.state import NOBODY
from koloda.engine.unseen.layouts import Layout, Slots, Stray, narrowed, search
from koloda.errors import AmbiguousError, KolodaError

SHOWING = (Kind.SHOW, Kind.PAIR, Kind.FLIP)  # the rules show these cards, with no choice made


class Moment(NamedTuple):
    """The game after a move."""

    state: Any  # its unseen cards are stand-ins
    memory: Memory  # of someone who knows all that the record says
    notes: tuple[Note, ...]  # of the move, without a stand-in
    tries: int = 0  # layouts, for all the moves so far


@dataclass(frozen=True)
class Sketch:
    """A start as it was given."""

    origin: Origin  # with stand-ins, and no leader
    unseen: int  # the stand-ins
    leader: int | None = None
    shown: Mapping[int | None, tuple[Card, ...]] | None = None  # by seat; None is the leader


class UnknownLeaderError(AmbiguousError):
    """The unseen cards decide who moves first. `params["seats"]` could."""


def open_game(sketch: Sketch) -> tuple[Sketch, Moment]:
    """The sketch with its leader settled, and the game before its first move."""
    opening, leader = _Opening(sketch), sketch.leader
    players = range(sketch.origin.settings.players)
    if leader is None and opening.adapter.cards_choose_leader:
        found = {seat: log for seat in players if (log := opening.by_the_cards(seat))}
        if len(found) > 1:
            raise UnknownLeaderError("error.unseen.leader", seats=list(found))
        for leader, log in found.items():
            told = [note for note in log.notes(0) if note.kind in (Kind.SHOW, Kind.LACKS)]
            if sketch.shown or not any(note.cards & sketch.unseen for note in told):
                return sketch, opening.moment(log)
            sketch = replace(sketch, leader=leader)
    if log := opening.led_by(leader):
        return sketch, opening.moment(log)
    if shown := [card for cards in (sketch.shown or {}).values() for card in cards]:
        raise KolodaError("error.unseen.not_shown", cards=shown)
    if opening.adapter.cards_choose_leader:
        raise KolodaError("error.unseen.not_leader", seat=leader)
    raise KolodaError("error.unseen.must_show")


class _Opening:
    def __init__(self, sketch: Sketch) -> None:
        self.sketch, self.adapter = sketch, adapter_of(sketch.origin.settings.rules)
        log = EventLog(sketch.origin)
        state, deck = log.state, log.state.deck[: log.state.deck_size]
        dealt = {note.seat: note.cards for note in log.notes(0) if note.kind == Kind.DEAL}
        self.dealt: Layout = {
            seat: list(self.adapter.hand(state, seat) if self.adapter.piles else cards_of(cards))
            for seat, cards in dealt.items()
        }
        held = sum(dealt.values())
        self.dealt[PACK] = [CARDS[card] for card in deck if not held >> card & 1]
        self.dealt[DISCARD] = list(sketch.origin.position.discard if sketch.origin.position else ())
        self.slots: Slots = {
            place: [sketch.unseen if self._is_unseen(card) else 1 << card.code for card in cards]
            for place, cards in self.dealt.items()
        }

    def _is_unseen(self, card: Card) -> bool:
        return bool(self.sketch.unseen >> card.code & 1)

    def by_the_cards(self, seat: int) -> EventLog | None:
        """An opening in which the rules give this seat the first move."""
        return self._first(seat, None) if seat in self.slots else None

    def led_by(self, leader: int | None) -> EventLog | None:
        if leader is not None and self.sketch.shown and self.adapter.cards_choose_leader:
            return self.by_the_cards(leader)
        return self._first(leader, leader)

    def _first(self, leader: int | None, told: int | None) -> EventLog | None:
        shown = {
            leader if seat is None else seat: mask_of(cards)
            for seat, cards in (self.sketch.shown or {}).items()
        }
        # Which card the leader showed need not be known, to know that it could have.
        allowed = shown if shown or told is not None or leader is None else {leader: -1}

        def attempt(layout: Layout) -> tuple[EventLog | None, Stray | None]:
            log = EventLog(replace(self._origin(layout), leader=told))
            unshown = dict(shown)
            for note in log.notes(0):
                if note.kind in SHOWING:
                    unshown[note.seat] = unshown.get(note.seat, 0) & ~note.cards
                    if note.cards & self.sketch.unseen & ~allowed.get(note.seat, 0):
                        return None, (note.seat, note.cards)
            chosen = self.adapter.cards_choose_leader and leader is not None
            leads = not chosen or log.state.turn in (leader, NOBODY) or leader not in self.slots
            return log if leads and not any(unshown.values()) else None, None

        slots = self.slots
        for seat, cards in shown.items():
            slots = narrowed(slots, NOBODY if seat is None else seat, holds=cards)
        return search(self._ways(slots, leader), attempt)

    def _ways(self, slots: Slots, leader: int | None) -> Iterator[Slots]:
        yield slots
        if leader is not None and self.adapter.cards_choose_leader:
            yield from (narrowed(slots, leader, 1 << card) for card in bits_of(self.sketch.unseen))

    def _origin(self, layout: Layout) -> Origin:
        now = {
            old: new
            for place, cards in self.dealt.items()
            for old, new in zip(cards, layout[place], strict=True)
        }

        def moved(cards: tuple[Card, ...]) -> tuple[Card, ...]:
            return tuple(now[card] for card in cards)

        origin = self.sketch.origin
        if not (at := origin.position):
            return replace(origin, deck=moved(origin.deck or ()))
        hands = tuple(map(moved, at.hands))
        at = replace(at, hands=hands, pack=moved(at.pack), discard=moved(at.discard))
        return replace(origin, position=at)

    def moment(self, log: EventLog) -> Moment:
        state, unseen, notes = log.state, self.sketch.unseen, []
        for note in log.notes(0):
            if note.kind not in (Kind.DEAL, Kind.GONE):
                notes.append(note)
                continue
            if named := note.cards & ~unseen:
                notes.append(note._replace(cards=named, size=named.bit_count()))
            if count := (note.cards & unseen).bit_count():
                seen = FACE_DOWN if note.seen == FACE_UP else note.seen
                notes.append(note._replace(cards=0, size=count, seen=seen))
        piles = self.adapter.piles
        memory = Memory(state.players, state.in_play, piles)
        memory = memory.after([note.seen_from(NOBODY) for note in notes] if piles else notes)
        for place, cards in self.dealt.items():
            for at, card in enumerate(cards):
                if place != DISCARD and memory.is_ordered(place) and not self._is_unseen(card):
                    memory = memory.knowing(place, at, 1 << card.code)
        return Moment(state, memory, tuple(notes))
