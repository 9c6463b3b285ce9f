"""A whole game in keeping with a view.

The unseen cards are dealt into the slots that the seat remembers. The round's cards then go back
where they came from, and the round is played again from that position, so a sample passes the
same checks as any game, and has a record.
"""

from collections.abc import Callable, Iterator
from functools import cache

from koloda.cards import CARDS, Card, bits_of, cards_of, mask_of
from koloda.engine.adapter import adapter_of
from koloda.engine.backend import compile_kernel
from koloda.engine.chance import load_seed
from koloda.engine.events import DISCARD, PACK, TABLE, Note, Place
from koloda.engine.knowledge import SeatKnowledge
from koloda.engine.layout import blank, structure
from koloda.engine.memory import union
from koloda.engine.notes import FACE_UP, Kind
from koloda.engine.origin import InheritedNotes, Origin
from koloda.engine.position import Position
from koloda.engine.redeal import Slots, redeal
from koloda.engine.result import exit_groups
from koloda.engine.seeds import derive, read_seed
from koloda.engine.state import NOBODY
from koloda.errors import KolodaError

Layout = dict[Place, list[Card]]

_MOST_TRIES = 20_000  # a true view takes a few hundred at the worst


@cache
def _redeal() -> Callable[..., int]:
    return compile_kernel(redeal, None, structure(Slots))


def round_starts(knowledge: SeatKnowledge, seed: int | None) -> Iterator[Origin]:
    """Ways in which this round could have begun, for `View.sample` to play on from."""
    chance, sight = read_seed(seed), knowledge.sight
    if count := unnamed_cards(knowledge):
        raise KolodaError("error.unseen.own", seat=sight.seat, count=count)
    began = knowledge.move - len(knowledge.this_round)
    notes, this_round = knowledge.notes(), knowledge.notes(began + 1)
    earlier = notes[: len(notes) - len(this_round)]
    past = InheritedNotes(
        tuple(note for note in earlier if note.kind != Kind.HOLDS or note.cards), began
    )
    for _ in range(_MOST_TRIES):
        chance = derive(chance, "sample")
        layout = _deal_unseen(knowledge, derive(chance, "cards"))
        for note in reversed(this_round):
            _take_back(layout, note)
        position = _position(knowledge, layout)
        gone = mask_of(position.discard) & ~sight.discard
        yield Origin(knowledge.settings, chance, position=position, past=_naming(past, gone))


def unnamed_cards(knowledge: SeatKnowledge) -> int:
    """How many of the seat's own cards a record left as `?`."""
    sight = knowledge.sight
    if sight.seat == NOBODY or adapter_of(knowledge.settings.rules).piles:
        return 0
    return int(sight.counts[sight.seat] - sight.hand.bit_count())


def discard_is_unseen(knowledge: SeatKnowledge) -> bool:
    """Whether a record left open which cards had gone when it began."""
    return any(note.kind == Kind.GONE and not note.cards for note in knowledge.opening_notes())


def _naming(past: InheritedNotes, gone: int) -> InheritedNotes:
    """A sample's discard is all face up, even where the view's was not."""
    if not gone:
        return past
    notes = [
        note._replace(cards=gone, seen=FACE_UP)
        if note.kind == Kind.GONE and not note.cards
        else note
        for note in past.notes
    ]
    return InheritedNotes(tuple(notes), past.moves)


def damaged() -> KolodaError:
    """The real deal agrees with a true view, so only one that was sent can have no sample."""
    return KolodaError("error.view.damaged")


def unseen_slots(knowledge: SeatKnowledge) -> Slots:
    """The slots that could hold more than one card. Places are numbered seats first."""
    if discard_is_unseen(knowledge):
        raise KolodaError("error.unseen.discard")
    return _open_slots(knowledge)


def _open_slots(knowledge: SeatKnowledge) -> Slots:
    memory = knowledge.memory()
    slots = blank(Slots)
    slots.cards = memory.in_play
    wanted = []
    for number, (place, remembered) in enumerate(memory.places.items()):
        for at, slot in enumerate(remembered if memory.is_ordered(place) else sorted(remembered)):
            if slot.bit_count() == 1:
                slots.cards &= ~slot
            else:
                wanted.append((slot.bit_count(), number, at, slot))
    # Filling the narrowest slot first is exactly fair wherever the slots are nested.
    for n, (_, number, at, slot) in enumerate(sorted(wanted)):
        slots.allowed[n], slots.place[n], slots.at[n] = slot & slots.cards, number, at
    slots.size = len(wanted)
    return slots


def _deal_unseen(knowledge: SeatKnowledge, seed: int) -> Layout:
    memory, adapter = knowledge.memory(), adapter_of(knowledge.settings.rules)
    slots = _open_slots(knowledge)
    load_seed(slots, seed)
    for card in bits_of(slots.cards):
        slots.apart[card] = adapter.kept_apart(knowledge.sight, card)
    for number, remembered in enumerate(memory.places.values()):
        slots.certain[number] = union(slot for slot in remembered if slot.bit_count() == 1)
    if discard_is_unseen(knowledge) and any(slots.apart):  # which holds of hands alone
        raise KolodaError("error.unseen.discard")
    if not _redeal()(slots):
        raise damaged()
    layout = {
        place: [
            CARDS[slot.bit_length() - 1]
            for slot in (row if memory.is_ordered(place) else sorted(row))
        ]
        for place, row in memory.places.items()
    }
    places = list(layout)
    for n in range(slots.size):
        layout[places[slots.place[n]]][slots.at[n]] = CARDS[slots.card_in[n]]
    gone = layout[DISCARD] if discard_is_unseen(knowledge) else ()
    layout[DISCARD] = list(cards_of(knowledge.sight.discard | mask_of(gone)))
    return layout


def _take_back(layout: Layout, note: Note) -> None:
    if route := note.route():
        source, target = route
        card = cards_of(note.cards)[0] if note.cards else layout[target][-1]
        layout[target].remove(card)
        layout[source].insert(note.at if source == PACK else 0, card)


def _position(knowledge: SeatKnowledge, layout: Layout) -> Position:
    sight, adapter = knowledge.sight, adapter_of(knowledge.settings.rules)
    position = Position(
        hands=tuple(tuple(layout[seat]) for seat in range(sight.players)),
        pack=tuple(layout[PACK]),
        table=tuple(layout[TABLE]),
        discard=tuple(layout[DISCARD]),
        out=exit_groups(sight),
        round=sight.rounds,
        stalled=sight.stalled,
    )
    position = adapter.round_start(sight, position)
    cards, in_play = position.cards, sight.in_play
    if (
        (len(cards), mask_of(cards)) != (in_play.bit_count(), in_play)
        or position.leader not in (None, *range(sight.players))
        or not all(group and not any(position.hands[s] for s in group) for group in position.out)
    ):
        raise damaged()
    return adapter.check_position(position, knowledge.settings)
