"""A whole game in keeping with a view.

The unseen cards are dealt into the slots that the seat remembers. The round's cards then go back
where they came from, and the round is played again from that position, so a sample passes the
same checks as any game, and has a record.
"""

from collections.abc import Callable
from functools import cache

from koloda.cards import CARDS, Card, bits_of, cards_of, mask_of
from koloda.engine.chance import load_seed
from koloda.engine.compiler import compile_kernel
from koloda.engine.events import DISCARD, PACK, TABLE, Note, Place
from koloda.engine.game import Game
from koloda.engine.layout import blank, structure
from koloda.engine.memory import union
from koloda.engine.notes import Kind
from koloda.engine.origin import Origin, Past
from koloda.engine.position import Position
from koloda.engine.scatter import Slots, scatter
from koloda.engine.seeds import derive, read_seed
from koloda.engine.view import View
from koloda.errors import IllegalMoveError, KolodaError

Layout = dict[Place, list[Card]]

_MOST_TRIES = 20_000  # a true view takes a few hundred at the worst


@cache
def _scatter() -> Callable[..., int]:
    return compile_kernel(scatter, None, structure(Slots))


def sample(view: View, seed: int | None) -> Game:
    chance = read_seed(seed)
    began = view.move - len(view._this_round)
    notes, this_round = view._notes(), view._notes(began + 1)
    earlier = notes[: len(notes) - len(this_round)]
    past = Past(tuple(note for note in earlier if note.kind != Kind.HOLDS or note.cards), began)
    for _ in range(_MOST_TRIES):
        chance = derive(chance, "sample")
        layout = _deal_unseen(view, derive(chance, "cards"))
        for note in reversed(this_round):
            _take_back(layout, note)
        game = Game(Origin(view._settings, chance, position=_position(view, layout), past=past))
        try:
            for seat, _, move in view._this_round:
                game.play(move, seat)
        except IllegalMoveError:
            continue  # half a lead in Prostoy tells that the rest of it is in the hand
        return game
    raise _damaged()


def _damaged() -> KolodaError:
    """The real deal agrees with a true view, so only one that was sent can have no sample."""
    return KolodaError("error.view.damaged")


def unseen_slots(view: View) -> Slots:
    """The slots that could hold more than one card. Places are numbered seats first."""
    memory = view._memory()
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


def _deal_unseen(view: View, seed: int) -> Layout:
    memory = view._memory()
    slots = unseen_slots(view)
    load_seed(slots, seed)
    for card in bits_of(slots.cards):
        slots.apart[card] = view._adapter.kept_apart(view._sight, card)
    for number, remembered in enumerate(memory.places.values()):
        slots.certain[number] = union(slot for slot in remembered if slot.bit_count() == 1)
    if not _scatter()(slots):
        raise _damaged()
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
    layout[DISCARD] = list(view.discard)
    return layout


def _take_back(layout: Layout, note: Note) -> None:
    if route := note.route():
        source, target = route
        card = cards_of(note.cards)[0] if note.cards else layout[target][-1]
        layout[target].remove(card)
        layout[source].insert(note.at if source == PACK else 0, card)


def _position(view: View, layout: Layout) -> Position:
    position = Position(
        hands=tuple(tuple(layout[seat]) for seat in range(view.players)),
        pack=tuple(layout[PACK]),
        table=tuple(layout[TABLE]),
        discard=tuple(layout[DISCARD]),
        out=view.out,
        round=view.round,
        stalled=view._sight.stalled,
    )
    adapter = view._adapter
    position = adapter.round_start(view._sight, position)
    cards, in_play = position.cards, view._sight.in_play
    if (
        (len(cards), mask_of(cards)) != (in_play.bit_count(), in_play)
        or position.leader not in (None, *range(view.players))
        or not all(group and not any(position.hands[s] for s in group) for group in position.out)
    ):
        raise _damaged()
    return adapter.check_position(position, view._settings)
