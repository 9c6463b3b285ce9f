"""A game as someone at a real table knows it."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import chain
from typing import Any, NamedTuple, cast

from koloda.cards import CARDS, Card, bits_of, cards_of
from koloda.engine import text
from koloda.engine.adapter import adapter_of
from koloda.engine.events import DISCARD, PACK, Event, Note, events_of
from koloda.engine.game import Game, View
from koloda.engine.knowledge import SeatKnowledge
from koloda.engine.layout import duplicate
from koloda.engine.memory import Memory, SeenNotes, union
from koloda.engine.notes import PRIVATE, Kind
from koloda.engine.record_writer import header_of, lines_of, text_of
from koloda.engine.state import NOBODY
from koloda.engine.unseen.entries import DRAW, FLIP, UNSEEN, Sighting, read_entry
from koloda.engine.unseen.following import Following, with_drawn
from koloda.engine.unseen.layouts import certain
from koloda.engine.unseen.opening import Sketch, open_game
from koloda.errors import AmbiguousError, IllegalMoveError, KolodaError
from koloda.moves import Move

MOST_MOVES = 2_000
_MOST_TRIES = 15_000


class _Entry(NamedTuple):
    seat: int
    move: Move
    sightings: tuple[Sighting, ...]


class PartlySeenGame(Game):
    """A card that nobody has named, and that could be more than one, is None wherever it shows."""

    __slots__ = ("_entries", "_later", "_moments", "_sketch")

    def __init__(self, sketch: Sketch) -> None:
        self._sketch, opening = open_game(sketch)
        self._origin, self._adapter = sketch.origin, adapter_of(sketch.origin.settings.rules)
        self._moments, self._state, self._steps, self.notes = [opening], opening.state, [], {}
        self._entries: list[_Entry] = []
        self._later: list[_Entry] = []  # of a game that is being gone through again

    @property
    def _memory(self) -> Memory:
        return self._moments[-1].memory

    @property
    def deck(self) -> tuple[Card, ...] | None:
        deck = self._origin.deck
        return deck and cast("tuple[Card, ...]", tuple(map(self._named, deck)))

    def _named(self, card: Card) -> Card | None:
        return None if self._sketch.unseen >> card.code & 1 else card

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        slots = self._memory.places
        sure, hands = certain(slots), []
        for seat in range(self.players):
            hand: list[Card | None] = [*cards_of(sure[seat])]
            if self._adapter.piles:
                hand = [None if s & s - 1 else CARDS[s.bit_length() - 1] for s in slots[seat]]
            hands.append((*hand, *[None] * (len(slots[seat]) - len(hand))))
        return cast("tuple[tuple[Card, ...], ...]", tuple(hands))

    def legal_moves(self) -> list[Move]:
        """All that the seat to move could do, with any hand that it may hold."""
        return [] if self.turn is None else self.possible_moves(self.turn)

    def possible_moves(self, seat: int) -> list[Move]:
        """The same for any seat, in or out of turn."""
        adapter, state, slots = self._adapter, duplicate(self._state), self._memory.places
        actions = 0
        for hand in (certain(slots)[seat], union(slots[seat])):
            state.hands[seat] = hand
            actions |= adapter.sight(state, seat).legal
        moves = adapter.moves(actions, state)
        if not self.rules.skill or certain(slots)[seat] == union(slots[seat]):
            return moves
        return [move for move in moves if self._following(seat, move).after()]

    def _following(self, seat: int, move: Move, sightings: tuple[Sighting, ...] = ()) -> Following:
        number = len(self._moments)
        return Following(self._adapter, self._moments[-1], number, seat, move, sightings)

    def play(self, move: str, seat: int | None = None) -> None:
        """A move names the unseen card that it plays, and "draw 7H 8C" names those just drawn."""
        self.enter(*read_entry(move), seat)

    def enter(self, move: Move | None, sightings: tuple[Sighting, ...], seat: int | None) -> None:
        """The same, once read. All of it is entered, or none."""
        for whose in (seat, *(sighting.seat for sighting in sightings)):
            if whose is not None:
                self._origin.settings.seat(whose)
        after = self.copy()
        after._enter(move, sightings, seat)  # noqa: SLF001
        self._become(after)

    def _enter(self, move: Move | None, sightings: tuple[Sighting, ...], seat: int | None) -> None:
        if move:
            if self.turn is None:
                raise IllegalMoveError("illegal.over")
            seat = self.turn if seat is None else int(seat)
            if not sightings and self._later and self._later[0][:2] == (seat, move):
                return self._add(self._later.pop(0))
            self._later = []
            self._add(_Entry(seat, move, () if self.rules.skill else sightings))
        for sighting in sightings if self.rules.skill or not move else ():
            if sighting.word != DRAW or PACK not in self._adapter.places:
                raise IllegalMoveError("illegal.unseen.no_sighting", cards=sighting.cards)
            whose = sighting.seat if move or sighting.seat is not None else seat
            self._name_drawn(sighting._replace(seat=self._drawer() if whose is None else whose))
        return None

    def _add(self, entry: _Entry) -> None:
        if len(self._entries) >= MOST_MOVES:
            raise KolodaError("error.unseen.long", most=MOST_MOVES)
        if self._moments[-1].tries > _MOST_TRIES:
            raise KolodaError("error.unseen.hard")
        seat, move, sightings = entry
        following = self._following(seat, move, () if self.rules.skill else sightings)
        if (moment := following.after()) is None:
            raise following.refusal()
        for _, cards, whose in sightings if self.rules.skill else ():
            assert whose is not None
            moment = with_drawn(self._adapter, self._moments[-1], moment, whose, cards)
        self._moments.append(moment)
        self._entries.append(entry)
        self._steps.append((seat, following.action, move))
        self._state = moment.state

    def _drawer(self) -> int:
        """Whoever keeps the record: their hand was named from the start."""
        dealt = [note for note in self._moments[0].notes if note.kind == Kind.DEAL]
        keepers = {note.seat for note in dealt} - {note.seat for note in dealt if not note.cards}
        seats = [seat for seat in keepers if None in self.hands[seat]] or list(keepers)
        if len(seats) != 1:
            raise AmbiguousError("error.unseen.whose")
        return seats[0]

    def _name_drawn(self, sighting: Sighting) -> None:
        """They belong to the seat's latest draw that has unnamed cards, or else to its last."""
        draws = [n for n in self._notes() if n.kind == Kind.DRAW and n.seat == sighting.seat]
        if not draws:
            raise IllegalMoveError("illegal.unseen.no_draw", seat=sighting.seat)
        unnamed = sighting.seat is not None and None in self.hands[sighting.seat]
        number = ([note for note in draws if unnamed and not note.cards] or draws)[-1].move
        first, *rest = self._entries[number - 1 :]
        self._keep(number - 1)
        for entry in (first._replace(sightings=(*first.sightings, sighting)), *rest):
            self._add(entry)

    def undo(self) -> None:
        """Take back the last move, and with it the names of the cards that it drew."""
        if not self._steps:
            raise KolodaError("error.nothing_to_undo")
        self._keep(len(self._steps) - 1)
        self._later = []

    def _keep(self, moves: int) -> None:
        del self._moments[moves + 1 :], self._entries[moves:], self._steps[moves:]
        self._state = self._moments[-1].state

    def earlier(self, moves: int) -> "PartlySeenGame":
        """As it was after so many moves. The same moves, made again, draw the same cards."""
        twin = self.copy()
        twin.notes, twin._later = {}, self._entries[moves:] + self._later  # noqa: SLF001
        twin._keep(moves)  # noqa: SLF001
        return twin

    def copy(self) -> "PartlySeenGame":
        twin = object.__new__(PartlySeenGame)
        twin._become(self)
        twin.notes = deepcopy(self.notes) if self.notes else {}
        return twin

    __copy__ = copy

    def _become(self, other: "PartlySeenGame") -> None:
        for name in ("_origin", "_adapter", "_sketch", "_state"):
            setattr(self, name, getattr(other, name))
        for name in ("_steps", "_entries", "_later", "_moments"):
            setattr(self, name, getattr(other, name).copy())

    def _notes(self, since: int = 0) -> Iterator[Note]:
        return chain.from_iterable(moment.notes for moment in self._moments[max(since, 0) :])

    def events(self, since: int = 0) -> tuple[Event, ...]:
        return events_of(list(self._notes(since)))

    def view(self, seat: int | None) -> View:
        """A seat whose hand is not all known has only the known cards of it, and no moves."""
        return View(self._knowledge(NOBODY if seat is None else self._origin.settings.seat(seat)))

    def _knowledge(self, seat: int) -> SeatKnowledge:
        state, moves, slots = self._state, len(self._steps), self._memory.places
        sight, notes = self._adapter.sight(state, seat), [n.seen_from(seat) for n in self._notes()]
        sight.discard = union(slot for slot in slots[DISCARD] if slot.bit_count() == 1)
        if sight.hand & ~(known := certain(slots).get(seat, 0)):
            sight.hand = known
            if self.rules.skill:
                sight.legal = sight.early = 0
        elif sight.hand and any(
            seat in (n.seat, n.other) and n.size and not n.cards for n in notes
        ):
            notes.append(Note(moves, Kind.HOLDS, seat, known, known.bit_count(), seen=PRIVATE))
        seen = SeenNotes(Memory(self.players, state.in_play, self._adapter.piles))
        seen.add(notes)
        began = next(at for at, then in enumerate(self._moments) if then.state.rounds == self.round)
        return SeatKnowledge(self._origin.settings, sight, seen, moves, self._steps[began:])

    def whole_state(self) -> Any:
        """The kernel's state, once no card's place is in doubt."""
        slots = self._memory.places
        unordered = certain(slots)
        if any(union(row) != unordered[place] for place, row in slots.items()) or any(
            slot.bit_count() > 1 for slot in slots[PACK]
        ):
            raise KolodaError("error.unseen.whole")
        return self._state

    def told_of_a_hand(self) -> bool:
        """Whether the last move ruled out cards that its player might have held."""
        before, after = self._moments[-2:]
        return any(
            note.kind == Kind.LACKS and note.cards & union(before.memory.places[note.seat])
            for note in after.notes
        )

    def draw(self, lang: str = "en", names: list[str] | None = None) -> str:
        return text.draw(self._knowledge(NOBODY), lang, names, (), self.hands)

    def record(self) -> str:
        sketch, fields = self._sketch, header_of(self._origin)
        hidden = {CARDS[card] for card in bits_of(sketch.unseen)}

        def spelt(cards: str, ordered: bool = True) -> str:
            names = [UNSEEN if card in hidden else card for card in cards.split()]
            return " ".join(names if ordered else sorted(names, key=UNSEEN.__eq__))

        fields |= {key: spelt(fields[key]) for key in ("deck", PACK, DISCARD) if key in fields}
        if "hands" in fields:
            fields["hands"] = [spelt(hand, self._adapter.piles) for hand in fields["hands"]]
        if sketch.leader is not None:
            fields["leader"] = sketch.leader
        if shown := sketch.shown:
            hands = [" ".join(shown.get(seat, ())) for seat in range(self.players)]
            fields["shown"] = " ".join(shown[None]) if None in shown else hands
        return text_of(fields, lines_of(self._written()), self.notes)

    def _written(self) -> Iterator[tuple[int, str]]:
        for (seat, move, sightings), (state, *_) in zip(self._entries, self._moments, strict=False):
            words = [move if seat == state.turn else f"{move} (seat {seat})"]
            for word, cards, whose in sightings:
                said = " ".join(cards) + ("" if whose is None else f" (seat {whose})")
                words[-1:] = [f"{move} {said}"] if word == FLIP else [words[-1], f"{word} {said}"]
            yield state.rounds if self._adapter.line_per_round else 0, ", ".join(words)
