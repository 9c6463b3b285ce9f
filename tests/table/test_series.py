from table.bench import Bench

SCORE = ("name", "wins", "losses", "fool")


def after_boris_loses(game="podkidnoy", people=3):
    table = Bench(game, people)
    table.deal()
    table.send("boris", "give_up")
    return table


def test_giving_up_ends_the_deal_and_makes_the_fool():
    table = after_boris_loses()
    deal = table.seen_by("anna")["deal"]
    assert (deal["headline"], deal["view"]["legal_moves"]) == ("Boris gives up", [])
    assert deal["outcome"] == {
        "winners": [0, 2],
        "losers": [1],
        "places": [1, 3, 1],
        "stalled": False,
        "gave_up": 1,
    }
    assert table.refusal("anna", "move", moves=["take"])[0] == "outdated"


def test_the_next_deal_starts_out_of_the_fool():
    table = after_boris_loses()
    table.deal()
    assert (table.game.dealer, table.game.turn) == (1, 2)


def test_the_score_and_the_cap_follow_a_player_through_new_seats_and_rules():
    table = after_boris_loses()
    table.send("anna", "swap_seats", seat=0, other=1)
    table.send("anna", "setup", options={"transfer": True})
    table.send("dima", "sit", name="Dima")
    table.deal()
    assert table.game.dealer == 0
    assert table.seats(*SCORE) == [
        ("Boris", 0, 1, True),
        ("Anna", 1, 0, False),
        ("Clara", 1, 0, False),
        ("Dima", 0, 0, False),
    ]


def test_the_cap_leaves_with_the_fool():
    table = after_boris_loses()
    table.send("boris", "leave")
    table.deal()
    assert table.seats("fool") == [False] * 3
    assert table.game.options["first_lead"] == "lowest_trump"


def test_another_game_starts_a_new_score():
    table = after_boris_loses()
    table.send("anna", "setup", game="nine")
    table.deal()
    assert table.seats("wins", "losses", "fool") == [(0, 0, False)] * 3


def test_a_fool_finished_off_with_sixes_wears_epaulettes():
    table = Bench.at("podkidnoy", ["6H 6C", "9D 10D"])
    table.play("anna", "6H", "6C")
    table.play("boris", "take")
    assert table.seats("fool", "epaulettes") == [(False, 0), (True, 2)]


def test_whoever_cuts_in_prostoy_becomes_the_fool_and_deals():
    table = after_boris_loses("prostoy")
    assert "cut" in table.seen_by("clara")["you"]["can"]
    assert table.refusal("boris", "cut")[0] == "refused"
    table.send("clara", "cut")
    assert table.seats("fool") == [False, False, True]
    assert table.refusal("anna", "cut")[0] == "refused"
    table.deal()
    assert table.game.dealer == 2


def test_no_cut_is_offered_in_podkidnoy():
    assert after_boris_loses().refusal("anna", "cut")[0] == "refused"
