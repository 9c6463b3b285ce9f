import json
from collections import Counter

import pytest
from playing import finish, play

import koloda
from koloda import KolodaError, Series


def ending(name, hands, moves, **options):
    return play(koloda.setup(name, hands=hands, trump="S", leader=0, **options), moves)


def seat_1_is_the_fool(name="podkidnoy"):
    done = "done" * (name == "prostoy")
    return ending(name, ["7H", "6C", ""], f"7H {done} take")


def test_the_first_dealer_is_drawn_by_lot():
    dealers = Counter(Series("nine", seed=seed).dealer for seed in range(300))
    assert all(70 < dealers[seat] < 130 for seat in range(3))


@pytest.mark.parametrize("name", ["akulina", "nine", "drunkard"])
def test_the_deal_moves_left_and_the_score_is_kept(name):
    series = Series(name, 3, seed=1, dealer=2)
    games = []
    for _ in range(4):
        games.append(finish(series.deal()))
        series.score(games[-1])
    assert [game.dealer for game in games] == [2, 0, 1, 2]
    assert len({game.deck for game in games}) == series.deals == 4
    assert series.losses == [sum(seat in g.result.losers for g in games) for seat in range(3)]
    assert series.fool is None


def test_the_fool_deals_and_the_next_deal_starts_out_of_the_fool():
    series = Series("podkidnoy", 3, seed=1)
    assert series.deal().options["first_lead"] == "lowest_trump"
    series.score(seat_1_is_the_fool())
    game = series.deal()
    assert (series.fool, game.dealer, game.turn, series.wins) == (1, 1, 2, [1, 0, 1])


def test_a_table_that_leads_at_the_fool_goes_on_doing_so():
    series = Series("podkidnoy", 3, first_lead="at_fool")
    series.score(seat_1_is_the_fool())
    assert series.deal().turn == 0


def test_a_draw_leaves_the_dealer_and_the_lowest_trump_leads_again():
    series = Series("podkidnoy", 3)
    series.score(seat_1_is_the_fool())
    series.score(ending("podkidnoy", ["7H", "9H", ""], "7H 9H"))
    game = series.deal()
    assert (game.dealer, game.options["first_lead"], series.draws) == (1, "lowest_trump", 1)


def test_of_a_losing_team_the_one_with_most_cards_deals():
    series = Series("podkidnoy", 4, teams=True)
    series.score(ending("podkidnoy", ["7H", "6C", "", "8C 9C 10C"], "7H take", teams=True))
    assert (series.dealer, series.losses) == (3, [0, 1, 0, 1])


def test_whoever_cuts_the_fools_cards_in_prostoy_becomes_the_fool():
    series = Series("prostoy", 3)
    with pytest.raises(KolodaError, match="no cut"):
        series.cut(0)
    series.score(seat_1_is_the_fool("prostoy"))
    with pytest.raises(KolodaError, match="no cut"):
        series.cut(1)
    series.cut(0)
    assert (series.fool, series.deal().dealer, series.cut_offered) == (0, 0, False)


@pytest.mark.parametrize(
    ("moves", "epaulettes"), [("6H 7H 6D take 7C", 1), ("7C 8C pass 7H take pass 9D take", 0)]
)
def test_a_fool_finished_off_with_unbeaten_sixes_wears_epaulettes(moves, epaulettes):
    series = Series("podkidnoy")
    series.score(finish(ending("podkidnoy", ["6H 6D 7C", "7H 8C 9D"], moves)))
    assert series.epaulettes == epaulettes


def test_only_a_finished_game_of_the_series_is_scored():
    series = Series("podkidnoy")
    with pytest.raises(KolodaError, match="not over"):
        series.score(series.deal())
    with pytest.raises(KolodaError, match="not from this series"):
        series.score(seat_1_is_the_fool())
    assert series.deals == 0


def test_a_saved_series_goes_on_with_the_same_deals():
    series = Series("prostoy", 3, takes="unbeaten")
    series.score(seat_1_is_the_fool("prostoy"))
    again = Series.from_dict(json.loads(json.dumps(series.to_dict())))
    assert again.to_dict() == series.to_dict()
    assert again.deal().record() == series.deal().record()


@pytest.mark.parametrize("damage", [{"wins": [1]}, {"seed": 5}, {"fool": 9}, {"options": 1}])
def test_a_damaged_series_is_refused(damage):
    with pytest.raises(KolodaError):
        Series.from_dict(Series("prostoy").to_dict() | damage)
