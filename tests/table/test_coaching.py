import random

import pytest
from table.bench import Bench, opened

import koloda
from koloda.table import fair
from koloda.table.core import coaching, dealing
from koloda.table.errors import Refusal
from koloda.table.names import names_of
from koloda.table.protocol import codec, requests
from koloda.table.runtime.bots import KindBot
from koloda.table.views.frame import listed
from koloda.table.views.reader import Reader


def against_bots(game, **asked):
    table = Bench(game, people=1, **{"players": koloda.rules(game).default_players} | asked)
    table.deal()
    return table


def until_asked(table):
    while table.step:
        table.wait()


def tap(table):
    """Anna plays as a casual bot would, and a whole lead at once."""
    seat, game = table.state.deal.seats_of("anna")[0], table.game.copy()
    moves = []
    while not moves or game.view(seat).phase == "finish_lead":
        moves.append(koloda.bot(seed=0).choose(game.view(seat)))
        game.play(moves[-1])
    table.play("anna", *moves)


def play_out(table):
    until_asked(table)
    while not table.state.deal.outcome:
        tap(table)
        until_asked(table)


def practising(record, after, seat, **asked):
    table = Bench("nine", people=1, players=3)
    start = coaching.start_from(record, after, seat)
    table.open(opened(start, **asked), people=1)
    return table


def played(name, players, **options):
    game, bot = koloda.new(name, players, seed=4, **options), koloda.bot(seed=1)
    while game.result is None:
        game.play(bot.choose(game.view(game.turn)))
    return game


def hint_refusal(table, who):
    with pytest.raises(Refusal) as refusal:
        coaching.view_for_hint(table.state, who)
    return refusal.value.why.key.removeprefix("table.error.")


def test_hints_are_on_against_bots_and_come_from_the_askers_view():
    table = Bench.at("podkidnoy", ["7H 8H", "9H 6C"], people=1)
    assert table.seen_by("anna")["deal"]["hints"]
    assert coaching.view_for_hint(table.state, "anna") == table.game.view(0)
    assert hint_refusal(table, "boris") == "no_hand"
    table.play("anna", "7H")
    assert hint_refusal(table, "anna") == "hint_turn"


def test_among_people_hints_need_the_hosts_word_before_the_deal_and_everyone_sees_it():
    table = Bench.at("podkidnoy", ["7H 8H", "9H 6C"])
    assert table.refusal("boris", "setup", hints=True)[0] == "forbidden"
    table.send("anna", "setup", hints=True)
    assert hint_refusal(table, "anna") == "no_hints"
    seen = table.seen_by("boris")
    assert (seen["table"]["hints"], seen["deal"]["hints"]) == (True, False)
    table.send("anna", "give_up")
    assert hint_refusal(table, "anna") == "deal"
    table.deal()
    table.send("anna", "setup", hints=False)
    assert table.seen_by("boris")["deal"]["hints"]


def test_a_game_of_chance_has_no_hint_and_no_take_back():
    table = against_bots("drunkard")
    until_asked(table)
    tap(table)
    until_asked(table)
    assert hint_refusal(table, "anna") == "hint_chance"
    assert table.refusal("anna", "take_back")[0] == "forbidden"


@pytest.mark.parametrize(
    ("game", "players"), [("podkidnoy", 2), ("podkidnoy", 4), ("prostoy", 2), ("nine", 3)]
)
def test_take_backs_return_to_each_place_where_the_player_was_asked(game, players):
    table, asked = against_bots(game, players=players), []
    until_asked(table)
    assert table.refusal("anna", "take_back")[0] == "refused"
    for _ in range(5):
        asked.append(table.game.view(0))
        tap(table)
        until_asked(table)
    ids = {table.state.deal.id}
    while table.seen_by("anna")["deal"]["can_take_back"]:
        kept = table.send("anna", "take_back")
        deal = table.state.deal
        assert table.game.view(0) == asked.pop()
        assert len(kept) == table.state.progress.moves and table.step is None
        assert dealing.replay(deal, table.game.moves).record() == table.game.record()
        ids.add(deal.id)
    assert (asked, len(ids)) == ([], 6)
    play_out(table)
    ended = koloda.load(table.record)
    assert ended.notes["take_backs"] == 5 and all(fair.check(ended).values())


@pytest.mark.parametrize(("game", "players"), [("podkidnoy", 4), ("prostoy", 2), ("nine", 3)])
def test_take_backs_are_redone_in_turn_until_another_move_is_made(game, players):
    table, reached = against_bots(game, players=players), []
    until_asked(table)
    assert table.refusal("anna", "redo")[0] == "refused"
    for _ in range(3):
        tap(table)
        until_asked(table)
        reached.append(table.game.moves)
    for _ in reached:
        table.send("anna", "take_back")
    assert not table.seen_by("boris")["deal"]["can_redo"]
    assert table.refusal("boris", "redo")[0] == "forbidden"
    for moves in reached:
        assert table.seen_by("anna")["deal"]["can_redo"]
        table.send("anna", "redo")
        assert (table.game.moves, table.step) == (moves, None)
    seen = table.seen_by("anna")["deal"]
    assert (seen["can_redo"], seen["can_take_back"]) == (False, True)
    table.send("anna", "take_back")
    tap(table)
    assert not table.seen_by("anna")["deal"]["can_redo"]
    assert table.refusal("anna", "redo")[0] == "refused"


def test_a_redo_gives_a_stand_ins_moves_back_to_the_stand_in():
    table = against_bots("podkidnoy")
    until_asked(table)
    table.send("anna", "stand_in", on=True)
    table.wait()
    table.send("anna", "stand_in", on=False)
    lent = table.state.deal.bot_moves
    table.send("anna", "take_back")
    assert table.state.deal.bot_moves != lent
    table.send("anna", "redo")
    assert table.state.deal.bot_moves == lent


@pytest.mark.parametrize("name", ["", "Yaga", "Яга", "Player 1", "Player 2"])
def test_playing_on_gives_no_two_players_one_name(name):
    for seat in range(3):
        table = practising(played("nine", 3).record(), 5, seat, name=name)
        until_asked(table)
        for lang in ("en", "ru"):
            assert len(set(names_of(table.state.deal.seats, lang))) == 3


def test_after_a_take_back_the_table_is_drawn_afresh():
    table, reader = against_bots("podkidnoy"), Reader("anna")
    until_asked(table)
    tap(table)
    table.show(reader)
    table.send("anna", "take_back")
    assert not table.show(reader)["deal"]["continues"]


def test_nothing_is_taken_back_among_people():
    table = Bench.at("podkidnoy", ["7H 8H", "9H 6C"])
    table.play("anna", "7H")
    assert not table.seen_by("anna")["deal"]["can_take_back"]
    assert table.refusal("anna", "take_back")[0] == "forbidden"


@pytest.mark.parametrize(
    ("name", "players", "options"),
    [
        ("podkidnoy", 4, {"teams": True, "transfer": True}),
        ("prostoy", 2, {}),
        ("nine", 3, {"cards": 52}),
        ("akulina", 3, {}),
    ],
)
def test_a_practice_deal_goes_on_from_the_record_and_claims_no_proof(name, players, options):
    whole = played(name, players, **options)
    table = practising(whole.record(), 5, 1, level="novice")
    reader = Reader("anna")
    assert not table.show(reader)["deal"]["wants_entropy"]
    assert table.wait() == [move for _, move in whole.moves[:5]]
    seen = table.show(reader)["deal"]
    assert (seen["seat"], seen["practice"], seen["continues"]) == (1, True, False)
    assert [hand.level for hand in table.state.deal.seats[:2]] == ["novice", None]
    play_out(table)
    seen, ended = table.seen_by("anna"), koloda.load(table.record)
    assert (seen["deal"]["commitment"], seen["deal"]["proof"]) == (None, None)
    assert fair.NOTE not in ended.notes and ended.notes["practice_after"] == 5
    assert (ended.deck, ended.moves[:5], seen["table"]["deals"]) == (whole.deck, whole.moves[:5], 0)
    assert dealing.replay(table.state.deal, ended.moves).result == ended.result
    assert listed(table.state, 0, "anna", "en")["last"]["id"] == table.state.deal.id
    table.deal()
    assert table.game.options == whole.options and not table.seen_by("anna")["deal"]["practice"]


def test_a_practice_deal_can_start_from_a_position_and_is_not_taken_back_past_its_start():
    game = koloda.setup("podkidnoy", ["7H 8H AC", "9H 6C 6D"], trump="S", leader=0, transfer=True)
    for move in ("7H", "9H", "pass"):
        game.play(move)
    table = practising(game.record(), 3, 0)
    until_asked(table)
    assert table.refusal("anna", "take_back")[0] == "refused"
    before = table.game.moves
    tap(table)
    table.send("anna", "take_back")
    assert table.game.moves == before
    table.send("anna", "give_up")
    table.deal()
    assert (table.game.options["cards"], table.game.options["transfer"]) == (36, True)


def test_a_lead_that_was_begun_in_the_record_can_be_finished_and_taken_back():
    game = koloda.setup("prostoy", ["7H 8H", "9H 6C"], trump="S", leader=0)
    game.play("7H")
    table = practising(game.record(), 1, 0)
    until_asked(table)
    table.play("anna", "done")
    assert table.send("anna", "take_back") == ["7H"]


def test_a_start_that_cannot_be_played_is_refused_with_the_reason():
    whole = played("podkidnoy", 3)
    record, length, first_out = whole.record(), len(whole.moves), whole.view(None).out[0][0]
    for text, after, seat, why in [
        (record, length + 1, 0, f"only {length} moves"),
        (record, length, 0, "over by then"),
        (record, length - 1, first_out, "out by then"),
        (record, 0, 3, "no such seat"),
        (koloda.new("akulina", 13, seed=1).record(), 0, 0, "12 seats"),
        ('game = "podkidnoy"\nseed = 1\nmoves = "take"', 0, 0, "Move 1"),
    ]:
        with pytest.raises(Refusal) as refusal:
            coaching.start_from(text, after, seat)
        assert why in refusal.value.to_dict("en")["text"]


@pytest.mark.parametrize(
    ("game", "lacks"),
    [
        (koloda.setup("podkidnoy", ["QS 9H", "JS AH"], trump="S", leader=0), 20),
        (koloda.setup("podkidnoy", ["QS 7H", "JS 8H"], trump="S", leader=0), 32),
        (koloda.setup("prostoy", ["QS 2H", "JS 8H"], trump="S", leader=0), 48),
        (koloda.new("podkidnoy", cards=24, seed=1), 0),
    ],
)
def test_a_position_lacks_the_rest_of_the_smallest_deck_that_holds_it(game, lacks):
    table = practising(game.record(), 0, 0)
    until_asked(table)
    absent = table.seen_by("anna")["deal"]["absent"]
    assert len(absent) == lacks
    assert not {str(card) for hand in game.hands for card in hand} & set(absent)


@pytest.mark.parametrize("given", [[], {}, {"deal": "x"}, {"record": 1, "after": 0, "seat": 0}])
def test_a_from_of_the_wrong_shape_is_malformed(given):
    with pytest.raises(Refusal, match="malformed"):
        codec.read(codec.read({"from": given}, requests.NewPractice).point, requests.FromRecord)


def test_the_gentle_game_is_nine_at_a_slow_pace_with_no_clock():
    table = against_bots("nine", gentle=True, clock=15)
    until_asked(table)
    seen = table.seen_by("anna")
    assert (seen["deal"]["gentle"], seen["table"]["pace"], table.step) == (True, "slow", None)
    assert table.refusal("anna", "setup", game="prostoy", gentle=True)[0] == "refused"
    table.send("anna", "setup", game="prostoy")
    assert not table.state.lobby.gentle and table.state.deal.gentle


def test_at_a_gentle_table_a_bot_lays_what_the_others_need():
    hands = ["10H 7S 6S", "8S 10S JS QS KS AS", "JH QH KH AH"]
    laid = {}
    for gentle in (False, True):
        table = Bench.at("nine", hands, people=1, table="9C 9S 9H", leader=1)
        table.set_deal(gentle=gentle)
        laid[gentle] = table.wait()
    assert laid == {False: ["10S"], True: ["8S"]}


def test_a_child_who_plays_any_card_wins_far_more_often_against_kind_bots():
    def wins(opponent):
        won, child = 0, random.Random(1)
        for seed in range(120):
            game = koloda.new("nine", 3, seed=seed)
            while game.result is None:
                moves = game.legal_moves()
                thinks = game.turn and len(moves) > 1
                game.play(opponent.choose(game.view(game.turn)) if thinks else child.choice(moves))
            won += 0 in game.result.winners
        return won

    assert wins(KindBot(0)) > 1.5 * wins(koloda.bot("casual", seed=0))
