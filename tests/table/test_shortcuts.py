"""What is done a quick way for every move must agree with the plain way."""

import random
from copy import copy

import pytest
from faults.players import merged
from table.bench import PEOPLE, Bench

import koloda
from koloda.games.table import offered
from koloda.table.core.commands import Present
from koloda.table.views.picks import first_picks
from koloda.table.views.reader import Reader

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


@pytest.mark.parametrize("game", koloda.GAMES)
def test_a_kept_frame_and_merged_differences_are_never_out_of_step(game):
    bench, chance, states, kinds = Bench(game, people=3, hints=True), random.Random(1), {}, []
    readers = [Reader(who, diffs=True) for who in (*PEOPLE[:3], "onlooker")]
    bench.deal()
    while bench.state.deal.outcome is None and bench.state.progress.moves < 200:
        seat = chance.choice([seat for seat in range(3) if offered(bench.game.view(seat))])
        bench.play(PEOPLE[seat], chance.choice(offered(bench.game.view(seat))))
        if chance.random() < 0.05:
            bench.send("boris", "rename", name=f"Boris {chance.randrange(9)}")
        if chance.random() < 0.05:
            bench.apply(Present(bench.state.presence.people ^ {"clara"}))
            readers[0].read_in(chance.choice(["en", "ru"]))
        for reader in readers:
            plain = Reader(reader.who, reader.lang)
            plain._told, plain._noticed = copy(reader._told), reader._noticed
            kinds.append((heard := bench.show(reader))["type"])
            states[reader] = merged(states.get(reader), heard)
            assert states[reader] == bench.show(plain)
    assert kinds.count("diff") > 2 * kinds.count("state")
