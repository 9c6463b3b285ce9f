import pytest

import koloda
from koloda.table.errors import Refusal
from koloda.table.views.picks import first_picks, preview


def at(game, *hands, **more):
    return koloda.setup(game, hands, trump="S", leader=0, **more)


def picked(view, line):
    return preview(view, koloda.read_moves(line))


def test_a_podkidnoy_lead_can_go_with_the_rest_of_its_rank():
    assert first_picks(at("podkidnoy", "7H 7S KD", "9H 9C").view(0)) == {
        "7H": {"more": ["7S"], "moves": ["7H"]},
        "7S": {"more": ["7H"], "moves": ["7S"]},
        "KD": {"more": [], "moves": ["KD"]},
    }


def test_no_more_can_be_picked_than_the_defender_could_answer():
    view = at("podkidnoy", "7H 7S 7D", "9H 9C").view(0)
    assert picked(view, "7H 7S") == {"more": [], "moves": ["7H", "7S"]}


def test_a_cover_goes_alone_and_a_transfer_can_bring_its_twin():
    game = at("podkidnoy", "7H 6D 6C AC", "7S 7C 9H", transfer=True)
    game.play("7H")
    picks = first_picks(game.view(1))
    assert picks["7S"] == {"more": [], "moves": ["7S"]}
    assert picks["transfer 7S"] == {"more": ["7C"], "moves": ["transfer 7S"]}


def test_a_prostoy_lead_is_ready_at_one_card_and_at_three_but_not_at_two():
    view = at("prostoy", "7H 7S KD AD", "9H 9C 10C").view(0)
    assert picked(view, "KD") == {"more": ["7H", "7S"], "moves": ["KD", "done"]}
    assert picked(view, "7H 7S") == {"more": ["KD", "AD"], "moves": None}
    assert picked(view, "7H 7S AD") == {"more": [], "moves": ["7H", "7S", "AD", "done"]}


def test_a_pick_that_cannot_join_the_others_says_why():
    with pytest.raises(Refusal) as refusal:
        picked(at("prostoy", "7H 7S KD AD", "9H 9C 10C").view(0), "KD AD")
    assert refusal.value.to_dict("en")["text"].startswith("With A♦ the lead could not become")


def test_a_preview_stops_where_cards_would_be_drawn():
    game = koloda.setup("prostoy", ["7H", "9H"], pack="6C 7C 8C 9C 10C JC QC KC AS", leader=0)
    game.play("7H")
    game.play("done")
    with pytest.raises(Refusal) as refusal:
        picked(game.view(1), "9H KC")
    assert refusal.value.to_dict("en")["text"] == "There is no room for K♣"


def test_a_pull_has_no_preview():
    game = koloda.new("akulina", seed=1)
    with pytest.raises(Refusal, match="malformed"):
        picked(game.view(game.turn), "pull 1")
