"""Everything that happens at a table is said, and truly."""

import pytest
from table.bench import Bench

import koloda
from koloda.study import replays
from koloda.table.core.commands import Reassign
from koloda.table.views.reader import Reader

HANDS = ["7H 8C 9C", "9H 10C JC", "QH KC AC"]


class Listener:
    def __init__(self, table, who, lang="en"):
        self.table, self.reader = table, Reader(who, lang, diffs=True)
        assert self.hears() == []

    def hears(self):
        self.seen = self.table.show(self.reader)
        return [notice["text"] for notice in self.seen.get("notices", ())]


def test_a_timeout_a_stand_in_and_a_return_are_told_once_to_everyone():
    table = Bench.at("podkidnoy", HANDS[:2], clock=15, pack="6D 7D 6S")
    anna, boris = Listener(table, "anna"), Listener(table, "boris")
    table.wait()
    assert anna.hears() == ["Your time ran out, so a bot moved for you"]
    assert boris.hears() == ["Anna ran out of time, so a bot moved"]
    for listener in (anna, boris):
        (lead,) = listener.seen["deal"]["events"]
        assert (lead["text"], lead["by_bot"]) == ("Anna (bot) leads 7♥", True)
    table.play("boris", "take")
    while not table.state.deal.seats[0].stand_in:
        assert boris.hears() == []
        table.wait()
    assert boris.hears() == ["Anna ran out of time twice, so a bot stands in"]
    table.send("anna", "stand_in", on=False)
    assert boris.hears() == ["Anna is back"]


def test_comings_and_goings_are_told():
    table = Bench.at("podkidnoy", HANDS)
    boris = Listener(table, "boris")
    table.send("dima", "sit", name="Dima")
    assert boris.hears() == ["Dima sits down, and plays from the next deal"]
    table.send("clara", "rename", name="Klara")
    assert boris.hears() == ["Clara is now Klara"]
    table.send("anna", "setup", clock=30, options={"transfer": True})
    assert boris.hears() == [
        "Transfer: Yes, from the next deal",
        "From now on there are 30 s for a move",
    ]
    table.send("dima", "leave")
    table.send("anna", "leave")
    assert boris.hears() == [
        "Anna is no longer at the table; a bot plays out the hand",
        "Dima is no longer at the table",
        "You are now the host",
    ]


def test_a_guest_is_told_that_deals_will_be_rated():
    table = Bench("podkidnoy")
    boris = Listener(table, "boris")
    table.send("anna", "setup", rated=True)
    assert boris.hears() == ["From the next deal, play is rated where it can be"]
    table.send("anna", "setup", rated=False)
    assert boris.hears() == ["From the next deal, play is not rated"]


def test_someone_who_is_still_away_is_not_said_to_be_back():
    table = Bench.at("podkidnoy", HANDS)
    table.disconnect("clara")
    table.send("anna", "stand_in", seat=2, on=True)
    boris = Listener(table, "boris")
    table.send("anna", "stand_in", seat=2, on=False)
    assert boris.hears() == []


def test_a_host_who_has_added_a_device_is_no_new_host():
    table = Bench("podkidnoy")
    boris = Listener(table, "boris")
    table.apply(Reassign(("anna",), "tablet"))
    assert boris.hears() == []


def test_after_a_cut_the_result_names_the_new_fool():
    table = Bench.at("prostoy", HANDS[:2])
    table.send("anna", "give_up")
    anna = Listener(table, "anna")
    table.send("boris", "cut")
    told = "Boris cut the cards, and is now the fool"
    assert anna.hears() == [told]
    assert table.seen_by("anna")["deal"]["headline"] == told


def test_a_latecomer_is_told_why_they_can_only_watch():
    teams = Bench("podkidnoy", people=4, options={"teams": True})
    why = teams.seen_by("eva")["you"]["cannot_sit"]
    assert "teams must be equal; the host can make it a table for 6" in why
    assert teams.refusal("eva", "sit") == ("refused", why)
    assert teams.seen_by("anna")["you"]["cannot_sit"] is None
    assert Bench("podkidnoy", people=6).seen_by("gleb")["you"]["cannot_sit"] == "The table is full"


@pytest.mark.parametrize(
    ("hand", "transfer", "prompt"),
    [
        ("9H 8C", False, "Beat it, or take"),
        ("7C 8C", False, "Nothing beats it, so take"),
        ("7C 8C", True, "Transfer, or take"),
        ("7C 9H", True, "Beat it, transfer, or take"),
    ],
)
def test_the_prompt_offers_just_what_is_possible(hand, transfer, prompt):
    hands = ["7H JD QD", hand]
    game = koloda.setup("podkidnoy", hands, pack="", trump="S", leader=0, transfer=transfer)
    game.play("7H")
    assert game.view(1).headline() == prompt


def test_a_cover_that_waited_is_the_persons_though_a_bot_made_the_one_before():
    table = Bench.at("podkidnoy", ["7H 7C 9D", "9H 10C JD"], clock=15)
    table.play("anna", "7H", "7C")
    table.play("boris", "10C", on="7C")
    assert table.wait() == ["9H", "10C"]
    told = [event["text"] for event in table.seen_by("boris")["deal"]["events"][-2:]]
    assert told == ["Boris (bot) beats 7♥ with 9♥", "You beat 7♣ with 10♣"]


def test_the_record_its_replay_and_its_review_tell_a_bots_moves_from_the_persons():
    table = Bench("podkidnoy", people=1, players=2, start=True)
    table.wait()
    own = []
    while len(table.game.moves) < 9:
        if table.game.turn == 0 and not own:
            own.append(len(table.game.moves) + 1)
            table.play("anna", table.game.legal_moves()[0])
            table.send("anna", "stand_in", on=True)
        table.wait()
    table.send("anna", "give_up")
    game = koloda.load(table.record)
    lent = [at for at, (seat, _) in enumerate(game.moves, 1) if seat == 0 and at not in own]
    review = koloda.review(game)
    assert lent == [note.number for note in review if note.by_bot] != []
    assert [note.number for note in review.seats[0].notes] == own
    frames = replays.page(table.record.encode(), 0, 0, False, "ru")["frames"]
    told = [event for frame in frames for event in frame["events"] if "(бот)" in event["text"]]
    assert [event["move"] for event in told if event["by_bot"]] == lent


def test_a_take_back_forgets_the_bots_moves_that_it_undoes():
    table = Bench("podkidnoy", people=1, players=2, start=True, clock=15)
    while not table.state.deal.bot_moves:
        table.wait()
    table.send("anna", "take_back")
    table.play("anna", table.game.legal_moves()[0])
    assert not any(event.get("by_bot") for event in table.seen_by("anna")["deal"]["events"])
