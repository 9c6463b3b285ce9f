"""What is done a quick way for every move must agree with the plain way."""

import random

import pytest
from table.bench import PEOPLE, Bench

import koloda
from koloda.table.guest import Guest
from koloda.table.picks import first_picks
from koloda.table.showing import show
from koloda.table.state import State
from koloda.table.waiting import offered

TABLES = [
    ("podkidnoy", 2, {"transfer": True}),
    ("podkidnoy", 4, {"transfer": True, "teams": True}),
    ("podkidnoy", 6, {"first_discard_five": True}),
    ("prostoy", 3, {"swap_six": True}),
]


def played_for_real(game, seat, move):
    """The cards that could follow this one."""
    after = game.copy()
    if move in game.view(seat).legal_moves():
        after.play(move, seat)
    if after.round != game.round or after.turn is None:
        return []
    return [other for other in offered(after.view(seat)) if other.word == "lay" and other != move]


@pytest.mark.parametrize(("name", "players", "options"), TABLES)
def test_picks_are_what_the_real_game_would_allow(name, players, options):
    chance = random.Random(players)
    for seed in range(3):
        game = koloda.new(name, players, seed=seed, **options)
        while game.turn is not None and len(game.moves) < 250:
            for seat in range(players):
                view = game.view(seat)
                for move, pick in first_picks(view).items():
                    covers = seat == view.table["defender"] and koloda.Move(move).word == "lay"
                    assert pick["more"] == ([] if covers else played_for_real(game, seat, move))
            game.play(chance.choice(game.legal_moves()))


def containers(value):
    if isinstance(value, list | dict) or hasattr(value, "__dataclass_fields__"):
        yield id(value)
        fields = vars(value) if hasattr(value, "__dict__") else value
        for inner in fields.values() if isinstance(fields, dict) else fields:
            yield from containers(inner)


def test_a_kept_frame_and_a_copied_state_are_never_out_of_step():
    bench, chance = Bench("podkidnoy", people=3), random.Random(1)
    guests = [Guest(who, print, print) for who in (*PEOPLE[:3], "onlooker")]
    bench.deal()
    while bench.state.deal.outcome is None:
        seat = chance.choice([seat for seat in range(3) if offered(bench.game.view(seat))])
        bench.play(PEOPLE[seat], chance.choice(offered(bench.game.view(seat))))
        if chance.random() < 0.1:
            bench.send("boris", "rename", name=f"Boris {chance.randrange(9)}")
        if chance.random() < 0.1:
            bench.present ^= {"clara"}
            guests[0].lang = chance.choice(["en", "ru"])
        for guest in guests:
            fresh = Guest(guest.who, print, print, guest.lang, told=guest.told)
            shown = [show(bench.state, bench.game, bench.room, g, None) for g in (guest, fresh)]
            assert shown[0] == shown[1]
        copy = bench.state.copy()
        assert copy == State.from_dict(bench.state.to_dict())
        assert not set(containers(copy)) & set(containers(bench.state))
