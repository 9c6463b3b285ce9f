"""Pairing, standings and the export, with no server."""

import csv
import io
import random
from collections import Counter
from itertools import combinations, count

import pytest
from msgspec.structs import replace

from koloda.club.players import Profile
from koloda.club.tournaments import entries, export, pairing, rounds, terms
from koloda.club.tournaments.requests import Choices, Closing, EntrantEdit, Entry
from koloda.club.tournaments.standings import standings
from koloda.club.tournaments.state import Entrant, Pairing, Terms, Tournament
from koloda.table.errors import Refusal

_TABLES = map(str, count())


def among(players, system="swiss", seed=0, games=()):
    """Each of `games` is a round's: (first, second, result)."""
    entrants = tuple(Entrant(n, f"key {n}", f"Name {n}") for n in range(1, players + 1))
    pairings = tuple(
        Pairing(at, board, first, second, ruling=result)
        for at, played in enumerate(games, 1)
        for board, (first, second, result) in enumerate(played, 1)
    )
    return Tournament(str(seed), "teacher", Terms(system=system), False, entrants, pairings)


def next_round(tournament, chance=None):
    started = rounds.start_next(tournament, Closing(round=tournament.round), _TABLES.__next__)
    for game in started.undecided if chance else ():
        result = chance.choice(["first", "second"] * 3 + ["draw", "neither"])
        started = rounds.rule(started, game.round, game.board, result)
    return started


def latest(tournament):
    return [p for p in tournament.pairings if p.round == tournament.round]


def refusal(work, *given):
    with pytest.raises(Refusal) as raised:
        work(*given)
    return raised.value.why.key.removeprefix("table.error.tournament.")


def comings_and_goings(tournament, chance):
    if chance.random() < 0.3 and len(tournament.active) < 10:
        tournament = entries.enter(tournament, f"late {tournament.round}", Entry("Late"))
    if chance.random() < 0.3 and len(tournament.active) > 2:
        tournament = entries.leave(tournament, [chance.choice(tournament.active).player])
    return tournament


def every_way(numbers, allowed):
    if not numbers:
        yield []
    for other in numbers[1:]:
        if (numbers[0], other) in allowed:
            for rest in every_way([n for n in numbers[1:] if n != other], allowed):
                yield [(numbers[0], other), *rest]


@pytest.mark.parametrize("seed", range(40))
def test_a_swiss_round_is_the_best_of_all_that_repeat_no_pairing(seed):
    chance = random.Random(seed)
    tournament = among(chance.randint(2, 9), seed=seed)
    while True:
        numbers = [entrant.number for entrant in tournament.active]
        met = {tuple(sorted(p.people)) for p in tournament.pairings}
        allowed = set(combinations(numbers, 2)) - met
        ways = {
            bye: found
            for bye in (numbers if len(numbers) % 2 else [None])
            if (found := [*every_way([n for n in numbers if n != bye], allowed)])
        }
        if not ways:
            assert refusal(next_round, tournament) == ("repeat" if allowed else "all_met")
            return
        lines = {line.entrant.number: line for line in standings(tournament)}
        byes = Counter(p.first for p in tournament.pairings if p.second is None)
        played = Counter(n for p in tournament.pairings for n in p.people)
        claims = {n: (byes[n], played[n] < tournament.round, -lines[n].place) for n in numbers}
        gaps = {(a, b): (lines[a].points - lines[b].points) ** 2 for a, b in allowed}

        tournament = next_round(tournament, chance)
        assert sorted(n for p in latest(tournament) for n in p.people) == numbers
        bye = next((p.first for p in latest(tournament) if p.second is None), None)
        assert bye is None or claims[bye] == min(map(claims.get, ways))
        made = [tuple(sorted(p.people)) for p in latest(tournament) if p.second]
        assert sum(map(gaps.__getitem__, made)) == min(sum(map(gaps.get, w)) for w in ways[bye])
        tournament = comings_and_goings(tournament, chance)


def test_the_most_players_can_play_the_most_rounds():
    tournament, chance = among(127), random.Random(1)
    for _ in range(30):
        asked = Closing(round=tournament.round, undecided=chance.choice(["draw", "neither"]))
        tournament = rounds.start_next(tournament, asked, _TABLES.__next__)
    assert len({frozenset(p.people) for p in tournament.pairings}) == 30 * 64
    assert refusal(rounds.start_next, tournament, replace(asked, round=30), str) == "rounds"
    tournament = entries.enter(tournament, "last", Entry("Last"))
    assert refusal(entries.enter, tournament, "one more", Entry("More")) == "full"
    assert refusal(terms.choose, among(13), Choices(system="all")) == "too_many_for_all"


def test_six_can_run_out_of_rounds_before_all_have_met():
    games = [[(a, 4 + (a + turn) % 3, "draw") for a in (1, 2, 3)] for turn in range(3)]
    assert refusal(next_round, among(6, games=games)) == "repeat"


@pytest.mark.parametrize("players", range(2, 13))
def test_all_play_all_takes_the_fewest_rounds_and_a_bye_scores_nothing(players):
    tournament, chance = among(players, "all"), random.Random(players)
    fewest = players - 1 + players % 2
    for _ in range(fewest):
        assert pairing.rounds_advised(tournament) == fewest
        tournament = next_round(tournament, chance)
    assert refusal(next_round, tournament) == "all_met"
    assert {p.result for p in tournament.pairings if p.second is None} <= {"neither"}


@pytest.mark.parametrize("seed", range(30))
def test_all_who_stay_meet_once_whoever_comes_or_goes(seed):
    chance = random.Random(seed)
    tournament = among(chance.randint(3, 9), "all", seed)
    while pairing.yet_to_meet(tournament):
        numbers, tournament = [e.number for e in tournament.active], next_round(tournament, chance)
        assert sorted(n for p in latest(tournament) for n in p.people) == numbers
        if tournament.round < 4:
            tournament = comings_and_goings(tournament, chance)
    met = Counter(tuple(sorted(p.people)) for p in tournament.pairings if p.second)
    assert set(met.values()) == {1}
    assert met.keys() >= set(combinations([e.number for e in tournament.active], 2))
    assert tournament.round <= len(tournament.active) + 4


def test_points_then_buchholz_then_berger_then_wins_decide_and_equals_share_a_place():
    games = [
        [(1, 2, "first"), (3, 4, "draw"), (5, None, "first")],
        [(1, 5, "second"), (2, 3, "neither"), (4, None, "first")],
    ]
    assert [
        (line.place, line.entrant.number, line.points, line.buchholz, line.berger, line.wins)
        for line in standings(among(5, games=games))
    ] == [
        (1, 5, 2, 1, 1, 1),
        (2, 4, 1.5, 0.5, 0.25, 0),
        (3, 1, 1, 2, 0, 1),
        (4, 3, 0.5, 1.5, 0.75, 0),
        (5, 2, 0, 1.5, 0, 0),
    ]
    games = [[(1, 2, "first"), (3, 4, "first")], [(1, 3, "first"), (2, 4, "first")]]
    assert [line.place for line in standings(among(4, games=games))] == [1, 2, 2, 4]
    games = [[(1, 2, "second"), (3, 4, "first")], [(2, 4, "second"), (3, 5, "first")]]
    order = [line.entrant.number for line in standings(among(5, games=games))]
    assert order == [3, 4, 2, 5, 1]


def test_one_person_is_never_two_players_and_the_owners_word_holds():
    merged = entries.merge(among(4), "key 1", "key 3")
    assert [entrant.number for entrant in merged.active] == [1, 2, 4]
    assert refusal(entries.edit, merged, 3, EntrantEdit(removed=False)) == "twice"
    over = entries.forget(
        entries.merge(replace(among(4), finished=True), "key 1", "key 3"), ["key 2"]
    )
    assert [entrant.number for entrant in entries.reopen(over).active] == [1, 4]
    profiles = {"key 1": Profile(banned=True), "key 2": Profile("Name 3", name_locked=True)}
    assert [e.name for e in entries.sanction(among(3), profiles).active] == ["Name 3 2", "Name 3"]


@pytest.mark.parametrize(("lang", "between", "half"), [("en", ",", "0.5"), ("ru", ";", "0,5")])
def test_in_a_spreadsheet_a_name_stays_text(lang, between, half):
    risky = ["=1+1", "+7", "-А1", "@SUM(1)", "＝1", "007", "1/2", "(5)", "true", "Марта 2"]
    plain = ["Маша", 'О"Нил, мл.; да', "Саша 2", "🐱"]
    names = [*risky, *plain, "a;=1,+2"]
    entrants = tuple(Entrant(n, "key", name) for n, name in enumerate(names, 1))
    tournament = replace(among(0, games=[[(1, 11, "draw")]]), entrants=entrants)
    data = export.as_csv(tournament, lang)
    assert data.startswith(b"\xef\xbb\xbf")
    head, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=between)
    assert {len(row) for row in rows} == {len(head)}
    assert {row[1] for row in rows} == {*(f"'{name}" for name in risky), *plain, "a;'=1,'+2"}
    assert rows[1][1:3] + rows[1][6:8] == ["Маша", half, "'=1+1", half]
