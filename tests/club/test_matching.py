"""Who is paired with whom, and what happens when one of them does not come."""

import random

import pytest
from table.bench import SECRET, Bench

import koloda
from koloda.club import matching
from koloda.club.matching import Seeker, pair
from koloda.table import pace
from koloda.table.core.commands import Fresh, Present
from koloda.table.state import Seat


def seeker(name, rating=1500, waited=0.0, pool="podkidnoy", blocked=(), avoided=(), was=()):
    known = frozenset([name, *was])
    sets = known, frozenset(blocked), frozenset(avoided)
    return Seeker(name, Seat(owner=name), pool, rating, waited, *sets)


def tables(*seekers):
    return sorted("".join(sorted(one.id for one in table)) for table in pair(seekers))


def test_the_nearest_in_rating_meet():
    a, b, c, d = seeker("a", 1500, 1), seeker("b", 1640), seeker("c", 1520), seeker("d", 1700)
    assert tables(a, b, c, d) == ["ac", "bd"]


def test_whoever_has_waited_longest_is_served_first():
    assert tables(seeker("a"), seeker("b", 1501), seeker("c", 1600, waited=3)) == ["bc"]


@pytest.mark.parametrize(("gap", "needed"), [(400, 5), (1500, 12)])
def test_a_wide_gap_is_bridged_only_by_waiting(gap, needed):
    for waited, expected in ((needed - 0.1, []), (needed, ["ab"])):
        assert tables(seeker("a", 900, waited), seeker("b", 900 + gap, waited)) == expected


def test_a_block_holds_both_ways_for_ever_and_through_a_merge():
    for first, second in ((99, 98), (98, 99)):
        one, other = seeker("a", 1500, first, blocked=["x"]), seeker("b", 1500, second, was=["x"])
        assert tables(one, other) == []


def test_the_last_opponent_is_avoided_only_for_a_while():
    assert tables(seeker("a", avoided=["b"]), seeker("b")) == []
    assert tables(seeker("a", waited=9, avoided=["b"]), seeker("b")) == ["ab"]


def test_the_best_and_the_worst_of_four_are_partners():
    ratings = {"a": 1500, "b": 1540, "c": 1570, "d": 1620}
    [table] = pair([seeker(name, r, pool="podkidnoy teams") for name, r in ratings.items()])
    teams = {frozenset(one.id for one in table[side::2]) for side in (0, 1)}
    assert teams == {frozenset("ad"), frozenset("bc")}


def test_in_a_crowd_nobody_sits_twice_or_in_another_pool_and_few_are_left():
    chance = random.Random(1)
    pools = {name: pool for game in koloda.GAMES for name, pool in matching.pools_of(game).items()}
    crowd = [
        seeker(str(n), chance.gauss(1500, 200), 12, chance.choice([*pools])) for n in range(999)
    ]
    made = pair(crowd)
    seated = [one.id for table in made for one in table]
    assert len(set(seated)) == len(seated) >= 999 - sum(p.players - 1 for p in pools.values())
    for table in made:
        [name] = {one.pool for one in table}
        state = matching.table_for("table", table, Fresh("deal", SECRET))
        assert len(state.deal.seats) == pools[name].players
        assert state.deal.rated == koloda.rules(pools[name].game).skill


def only_anna_has_come():
    table, company = Bench("podkidnoy"), [seeker("anna"), seeker("boris")]
    table.open(matching.table_for("table", company, Fresh("deal", SECRET)), 1)
    table.wait(pace.ARRIVAL_WAIT - 1)
    assert table.seen_by("anna")["deal"]["headline"] == "Waiting for everyone to arrive…"
    return table


def test_the_cards_wait_for_the_last_to_come_and_for_their_part_in_the_shuffle():
    table = only_anna_has_come()
    table.apply(Present(frozenset(["anna", "boris"])))
    table.wait(pace.SHUFFLE_WAIT - 0.1)
    assert table.seen_by("boris")["deal"]["wants_entropy"]
    table.wait(0.2)
    assert table.state.deal.in_play


@pytest.mark.parametrize("leaves", [False, True])
def test_a_game_that_someone_never_comes_to_is_called_off_and_nobody_loses(leaves):
    table = only_anna_has_come()
    table.send("boris", "leave") if leaves else table.wait(1)
    assert (table.state.deal, table.record, table.state.lobby.members) == (None, None, {"anna"})
    assert table.refusal("anna", "deal")[0] == "refused"
