import pytest

import koloda
from koloda.terminal.console.screen import Screen
from koloda.terminal.console.typed_moves import read_line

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


SHOWING = {"trump": "S", "leader": 1, "transfer": True, "show_trump": True}


@pytest.mark.parametrize(
    ("line", "moves"),
    [
        ("show 7s", ["show"]),
        ("Показываю козырь: семёрку пик", ["show"]),
        ("show my trump", ["show"]),
        ("show 7s 7d", ["show", "7D"]),
        ("show, 7d", ["show", "7D"]),
    ],
)
def test_a_trump_that_is_named_as_it_is_shown_stays_in_the_hand(cli, position, line, moves):
    start = position("podkidnoy", ["7S 7D AC", "7H 8C 9C 10C"], **SHOWING)
    ran = cli(start, line)
    assert [move for seat, move in ran.moves if seat == 0] == moves


@pytest.mark.parametrize(
    ("written", "moves"),
    [
        ("7H, show 7S, take", "7H show take"),
        ("7ч показал козырь 7п взял", "7H show take"),
        ("7H, show 7S 7D", "7H show 7D"),
        ("7H, show, 7S", "7H show 7S"),
    ],
)
@pytest.mark.parametrize("other", ["7H 8C 9C", "7H ? ?"])
def test_a_record_may_name_the_trump_that_was_shown(written, moves, other):
    start = koloda.setup("podkidnoy", ["7S 7D AC", other], **SHOWING).record()
    game = koloda.load(f'{start.partition("moves =")[0]}moves = "{written}"')
    assert [move for _, move in game.moves] == moves.split()


def test_a_trump_is_named_in_a_later_bout():
    game = koloda.setup("podkidnoy", ["7S AC", "6D 7H 8C 9C"], **SHOWING)
    for move in ("6D", "take", "pass", "7H"):
        game.play(move)
    assert read_line("show 7s", game.view(0), "en") == ["show"]


def test_no_other_card_is_shown(cli, position):
    ran = cli(position("podkidnoy", ["7S 7D", "7H 8C 9C"], **SHOWING), "show 7d")
    assert "7♦ cannot be shown: the trump to show is 7♠" in ran.lines
    ran = cli(position("podkidnoy", ["7S 7D", "7H"], **SHOWING), "show 7s")
    assert "The next player has no cards to answer with" in ran.lines


def test_a_joker_is_read_as_the_page_writes_it():
    assert koloda.read_cards("Joker♣\ufe0e♠\ufe0e 7♥ Джокер♦♥ Т♠") == ("BJ", "7H", "RJ", "AS")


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


@pytest.mark.parametrize("flags", ["--rules jokers --rules=spades", "--rules jokers,spades"])
def test_named_sets_add_up(cli, flags):
    played = koloda.load(cli(f"play durak {flags}").save)
    assert played.options == played.rules.check(jokers=True, spades_only=True)


def test_a_set_goes_by_the_one_rule_that_it_adds():
    durak = koloda.rules("durak")
    called = ("Проездной", "transfer", "джокеры", "spades-only", "Подкидной")
    found = [durak.rule_set(name).name for name in called]
    assert found == ["showing", "perevodnoy", "jokers", "spades", "classic"]
    assert koloda.rules("drunkard").rule_set("War").name == "war"
    for name in ("redeal", 3):  # the yard's set would bring two more rules unasked
        with pytest.raises(koloda.KolodaError, match="no set of rules called"):
            durak.rule_set(name)


def test_a_deck_that_counts_its_jokers_is_explained(cli):
    assert cli("play durak --cards 54").refusal.endswith(
        "choose 52, and turn on the option jokers."
    )
    assert "oker" not in cli("play prostoy --cards 54").refusal


def test_a_sweep_of_an_idle_rule_is_pointed_out(cli):
    sweep = "simulate durak --games 2 --workers 1 --sweep"
    assert "changes nothing without --transfer" in cli(f"{sweep} show-trump").err
    assert "changes nothing" not in cli(f"{sweep} transfer --show-trump").err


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
