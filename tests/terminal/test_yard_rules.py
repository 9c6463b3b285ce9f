import pytest

import koloda
from koloda.terminal.console.screen import Screen

JOKERS = {"trump": "S", "leader": 1, "jokers": True}


def test_jokers_come_after_the_trumps_and_are_explained(cli, position):
    start = position("podkidnoy", ["RJ 6S AH BJ", "9H"], **JOKERS)
    lines = cli(start).lines
    assert "Your hand: A♥* 6♠* BJ RJ*" in lines
    assert "BJ is the black joker; RJ is the red joker" in lines
    assert "AH* 6S* BJ RJ*" in cli(f"{start} --lang ru", encoding="ascii").out


@pytest.mark.parametrize(
    ("hand", "line", "move"),
    [
        ("RJ 6C", "joker", "RJ"),
        ("RJ BJ", "бью джокером", "RJ"),  # the black one does not beat a heart
        ("RJ BJ", "red joker", "RJ"),
    ],
)
def test_a_joker_needs_no_colour_if_only_one_can_be_meant(cli, position, hand, line, move):
    assert cli(position("podkidnoy", [hand, "9H"], **JOKERS), line).moves[1] == (0, move)


@pytest.mark.parametrize(
    ("hands", "leader", "reason"),
    [
        (["RJ BJ", "9H"], 0, "Say which joker: BJ is the black one, and RJ the red"),
        (["BJ 6C", "9H"], 1, "BJ does not beat 9♥: a joker beats only its own colour"),
        (["6C 7C", "9H"], 1, "You hold no joker"),
    ],
)
def test_a_joker_that_cannot_be_meant_is_refused(cli, position, hands, leader, reason):
    assert reason in cli(position("podkidnoy", hands, **JOKERS | {"leader": leader}), "joker").lines


def test_a_fool_with_no_cards_is_told_why(cli, position):
    ran = cli(position("podkidnoy", ["9H", "7H"], trump="S", leader=1, draws=False), "9h")
    assert any(line.startswith("Nobody has cards left") for line in ran.lines)


@pytest.mark.parametrize("game", koloda.GAMES)
def test_every_named_set_is_a_flag_and_has_its_words(cli, game):
    rules = koloda.rules(game)
    for named in rules.rule_sets:
        played = koloda.load(cli(f"play {game} --rules {named.name} --seed 1").save)
        assert played.options == rules.check(named.players, **named.options)
        assert named.help("en") != named.help("ru")
        assert rules.rule_set(named.title("ru").upper()) is named


def test_flags_go_on_top_of_a_set_and_an_idle_one_is_pointed_out(cli):
    ran = cli("play durak --no-transfer --jokers --rules showing")
    options = koloda.load(ran.save).options
    assert (options["transfer"], options["jokers"]) == (False, True)
    assert "Jokers" in ran.lines
    assert (
        cli("play durak --show-trump").err == "--show-trump changes nothing without --transfer.\n"
    )
    assert cli("play durak --rules jockers").refusal.endswith("Did you mean jokers?")
    assert "no named sets" in cli("play nine --rules classic").refusal


def test_someone_who_picks_from_the_menu_is_offered_the_sets(cli, monkeypatch):
    monkeypatch.setattr(Screen, "typed", property(lambda _: True, lambda *_: None), raising=False)
    ran = cli("play --seed 1", "durak", "99", "5")
    assert "5) With jokers  --rules jokers" in ran.lines
    assert koloda.load(ran.save).options["jokers"]


def test_after_three_losses_easier_bots_are_offered_and_saved(cli, monkeypatch):
    def lost(*_):
        return koloda.setup("podkidnoy", ["6C 7C", "AS"], trump="S", leader=1, seed=1)

    monkeypatch.setattr(koloda.Series, "deal", lost)
    ran = cli("play durak", *["take", "yes"] * 3, "yes")
    assert ran.out.count("3 losses in a row. Try easier bots? The next level is novice.") == 1
    assert koloda.load(ran.save).notes["terminal"]["bots"] == ["", "novice"]
