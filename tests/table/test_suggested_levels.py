import pytest
from msgspec.structs import replace
from table.bench import Bench

import koloda
from koloda import ladder


def against(level, **asked):
    return Bench("podkidnoy", people=1, players=2, bots=[{"level": level}], **asked)


def lose(table, times=1):
    for _ in range(times):
        table.deal()
        table.send("anna", "give_up")


def win(table, times=1, **deal):
    for _ in range(times):
        table.deal()
        cards = koloda.setup("podkidnoy", ["AS", "6C 7C"], trump="S", leader=0)
        progress = replace(table.state.progress, turn=0)
        table.state = replace(table.state, game=cards, progress=progress)
        table.set_deal(**deal)
        table.play("anna", "AS")
        while not table.state.deal.outcome:
            table.wait()


def suggestion(table, who="anna", lang="en"):
    return table.seen_by(who, lang)["table"]["suggestion"]


def test_three_wins_suggest_the_next_level_until_it_is_taken():
    table = against("casual")
    win(table, 2)
    assert suggestion(table) is None
    win(table)
    text = "3 wins in a row! Try stronger bots?"
    assert suggestion(table) == {"level": "skilled", "seats": [1], "text": text}
    assert suggestion(table, "boris") is None
    table.send("anna", "seat", seat=1, bot="skilled")
    assert suggestion(table) is None
    lose(table, 3)
    assert suggestion(table, lang="ru")["text"].startswith("3 поражения подряд")
    assert suggestion(table)["level"] == "casual"


def test_advice_that_is_not_taken_waits_for_another_run():
    table = against("expert")
    offered = []
    for _ in range(6):
        lose(table)
        offered.append(suggestion(table) is not None)
    assert offered == [False, False, True] * 2


def test_a_win_with_a_take_back_ends_the_run():
    table = against("casual")
    win(table, 2)
    win(table, take_backs=1)
    assert (suggestion(table), table.state.deal.run) == (None, 0)


def test_nothing_is_suggested_among_people_or_in_a_game_of_chance():
    for table in (Bench("podkidnoy", players=3), Bench("drunkard", people=1, players=2)):
        lose(table, 6)
        assert suggestion(table) is None


@pytest.mark.parametrize(
    ("run", "levels", "winners", "advised"),
    [
        (3, ["master"], 1, None),
        (-3, ["random"], 1, None),
        (3, ["casual", "casual"], 2, None),  # two in three are not the fool
        (6, ["casual", "expert"], 2, ("skilled", [1])),
        (-3, ["casual", "expert"], 2, ("skilled", [2])),
        (3, ["novice"] * 3, 2, ("casual", [1, 2, 3])),
    ],
)
def test_a_run_must_be_unlikely_and_moves_the_bots_at_one_end(run, levels, winners, advised):
    advice = ladder.advice(run, dict(enumerate(levels, 1)), winners, len(levels) + 1)
    assert (advice and advice[:2]) == advised
