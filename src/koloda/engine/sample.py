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
from koloda.engine.notes import Kind
from koloda.engine.origin import InheritedNotes, Origin
from koloda.engine.position import Position
from koloda.engine.redeal import Slots, redeal
from koloda.engine.result import exit_groups
from koloda.engine.seeds import derive, read_seed
from koloda.errors import KolodaError

Layout = dict[Place, list[Card]]

_MOST_TRIES = 20_000  # a true view takes a few hundred at the worst


@cache
def _redeal() -> Callable[..., int]:
    return compile_kernel(redeal, None, structure(Slots))


def round_starts(knowledge: SeatKnowledge, seed: int | None) -> Iterator[Origin]:
    """Ways in which this round could have begun, for `View.sample` to play on from."""
    chance = read_seed(seed)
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
        yield Origin(knowledge.settings, chance, position=_position(knowledge, layout), past=past)


def damaged() -> KolodaError:
    """The real deal agrees with a true view, so only one that was sent can have no sample."""
    return KolodaError("error.view.damaged")


def unseen_slots(knowledge: SeatKnowledge) -> Slots:
    """The slots that could hold more than one card. Places are numbered seats first."""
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
    slots = unseen_slots(knowledge)
    load_seed(slots, seed)
    for card in bits_of(slots.cards):
        slots.apart[card] = adapter.kept_apart(knowledge.sight, card)
    for number, remembered in enumerate(memory.places.values()):
        slots.certain[number] = union(slot for slot in remembered if slot.bit_count() == 1)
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
    layout[DISCARD] = list(cards_of(knowledge.sight.discard))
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
