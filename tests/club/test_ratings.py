"""Ratings and running statistics."""

import pytest

from koloda.club import history, ratings
from koloda.club.results import Place, Result
from koloda.club.tally import DAY, MOST_DAYS, MOST_RIVALS, Tally, count_in

BOT = Place("loss", level="casual", number=3)


def deal(*places, at=0, **more):
    return Result(f"d{at}", "table", "podkidnoy", at, places, **{"rated": True} | more)


def after(*results):
    tallies = {}
    count_in(results, tallies)
    return {who: tally for (who, _), tally in tallies.items()}


def gain(*others, team=None):
    return after(deal(Place("win", "anna", team=team), *others))["anna"].rating.mean - ratings.START


def test_a_win_is_worth_more_against_a_stronger_bot_and_a_bots_rating_never_moves():
    gains = [gain(Place("loss", level=level)) for level in ("random", "casual", "master")]
    assert 0 < gains[0] < gains[1] < gains[2]
    (counted,) = count_in([deal(Place("win", "anna"), BOT)], {})
    assert (counted.places[1].before.mean, counted.places[1].after) == (1500, None)


def test_two_who_both_escaped_being_the_fool_have_not_been_compared():
    assert gain(Place("win", level="random"), BOT) == gain(BOT)


def test_a_strong_partner_makes_a_win_worth_less():
    def with_partner(level):
        loser = Place("loss", level="casual", team=1)
        return gain(loser, Place("win", level=level, team=0), loser, team=0)

    assert 0 < with_partner("master") < with_partner("novice")


def test_a_rating_settles_where_the_results_say():
    """Three wins in four against 1500 are odds of three to one, or 191 points."""
    win, loss = (Place("win", "anna"), BOT), (Place("loss", "anna"), Place("win", level="casual"))
    rating = after(*(deal(*(win if n % 4 else loss), at=n) for n in range(202)))["anna"].rating
    assert rating.mean == pytest.approx(1691, abs=25)
    assert not rating.provisional


@pytest.mark.parametrize(
    "result",
    [
        deal(Place("win", "anna"), BOT, rated=False),
        deal(Place("win", "anna"), BOT, rated=False, practice=True),
        deal(Place("win", "anna"), Place("loss", "anna"), Place("win", "boris")),
    ],
)
def test_only_a_rated_deal_between_different_players_moves_a_rating(result):
    assert all(tally.rating == ratings.Rating() for tally in after(result).values())


def test_statistics_count_streaks_rivals_and_days():
    endings = ["win", "win", "win", "draw", "win", "loss", "loss"]
    other = {"win": "loss", "loss": "win", "draw": "draw"}
    results = [
        deal(Place(own, "anna"), Place(other[own], "boris"), BOT, at=at * DAY // 4, rated=False)
        for at, own in enumerate(endings)
    ]
    boris = {"player": "b", "name": "Boris", "portrait": None}
    tallies = {"podkidnoy": after(*results)["anna"]}
    (shown,) = history.statistics(tallies, {"boris": boris}, "ru")["games"]
    assert [shown[name] for name in ("deals", "fool", "streak", "best_streak")] == [7, 2, -2, 3]
    rivals = [(r["name"], r["wins"], r["losses"], r["draws"]) for r in shown["rivals"]]
    assert rivals == [("Boris", 4, 2, 1), ("Кощей", 4, 0, 1)]
    assert [(day["day"], day["wins"]) for day in shown["days"]] == [
        ("1970-01-01", 3),
        ("1970-01-02", 1),
    ]


def test_a_tally_stays_small_and_keeps_the_rivals_met_most():
    friend = [deal(Place("win", "anna"), Place("loss", "friend"), rated=False)] * 2
    strangers = [
        deal(Place("win", "anna"), Place("loss", f"s{n}"), at=n * DAY, rated=False)
        for n in range(400)
    ]
    tally = after(*friend, *strangers)["anna"]
    assert (len(tally.rivals), len(tally.days), tally.count.deals) == (MOST_RIVALS, MOST_DAYS, 402)
    assert {"friend", "s399"} <= {*tally.rivals}
    twice = Tally()
    twice.join(tally)
    twice.join(tally)
    assert (twice.count.deals, twice.rivals["friend"].win) == (804, 4)
