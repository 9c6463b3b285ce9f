import re

import pytest

import koloda
from koloda.games import terminal

DURAK = {"hands": ["7H 7S 9C KD", "8H 8S 10C AD"], "trump": "D", "leader": 0}


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("game", koloda.GAMES)
def test_every_game_can_be_played_to_its_end_by_numbers(cli, game, lang):
    ran = cli(f"play {game} --seed 2 --deals 1 --lang {lang}", *["1"] * 2000)
    assert ran.code == 0
    score = ran.out.partition("Won  Lost" if lang == "en" else "Побед  Поражений")[2]
    assert re.search(r"(You|Вы) +(1 +0|0 +1)", score)


@pytest.mark.parametrize("game", koloda.GAMES)
def test_bots_alone_play_the_deals_asked_for_and_read_no_input(cli, game):
    ran = cli(f"play {game} --humans 0 --deals 2 --seed 1")
    assert (ran.code, ran.out.count("Won  Lost"), ran.out.count("--resume")) == (0, 2, 0)
    assert ran == cli(f"play {game} --humans 0 --deals 2 --seed 1")


def test_with_no_game_named_the_five_are_offered(cli):
    ran = cli("play --seed 1", "9", "nien", "2")
    assert all(koloda.rules(game).title() in ran.out for game in koloda.GAMES)
    assert "There is no game 'nien'. Did you mean nine?" in ran.lines
    assert koloda.load(ran.save).name == "nine"


def test_the_hand_is_sorted_with_trumps_last_and_playable_cards_marked(cli, position):
    ran = cli(position("podkidnoy", ["6D AH 7H 10C", "9H"], trump="D", leader=1))
    assert "Your hand: 7♥ 10♣ A♥* 6♦*" in ran.lines
    assert "1) A♥   2) 6♦   3) take" in ran.lines


@pytest.mark.parametrize("line", ["7 h", "7h", "1", "семёрка червей", " 7♥ "])
def test_a_move_goes_by_its_name_or_its_number(cli, position, line):
    assert cli(position("podkidnoy", **DURAK), line).moves[0] == (0, "7H")


def test_a_rank_with_its_suit_apart_is_a_card_even_when_a_move_has_that_number(cli, position):
    start = position("podkidnoy", ["2S 3C 4C 5C", "AC AD"], trump="D", leader=0, cards=52)
    assert cli(start, "2 s").moves[0] == (0, "2S")
    assert cli(start, "2").moves[0] == (0, "3C")


@pytest.mark.parametrize("line", ["7h 7s", "1 2", "7ч, 7п"])
def test_two_of_a_rank_are_led_together_on_one_line(cli, position, line):
    ran = cli(position("podkidnoy", **DURAK), line)
    assert ran.moves[:3] == [(0, "7H"), (0, "7S"), (1, "8H")]
    assert "You lead 7♥ 7♠" in ran.lines


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("7h 9c", "9♣ matches no rank on the table, so nothing was played"),
        ("7h 7h", "You do not hold 7♥, so nothing was played"),
        ("1 7s", "Give either numbers or cards with their suits, not both on one line"),
        ("7", "There is no move 7: they go up to 4. A card needs its suit, as in 7h"),
        ("", "Type a move, or its number from 1 to 4; “help” tells more"),
        ("take", "It is your lead: lay a card"),
        ("udno", "'udno' is not a card or a move. Did you mean undo?"),
        ("auto", "“auto” is for the games of pure luck; here the moves are yours"),
        ("undo", "There is no move to take back"),
        ("7h " * 2000, "The text is longer than 4000 characters"),
    ],
    ids=lambda value: value[:12],
)
def test_a_refused_line_says_why_and_plays_nothing(cli, position, line, reason):
    ran = cli(position("podkidnoy", **DURAK), line)
    assert reason in ran.lines
    assert ran.moves == []


def test_a_line_does_not_run_on_into_the_next_bout(cli, position):
    ran = cli(position("prostoy", ["9H KS", "7H AS QC"], trump="D", leader=1), "9h ks")
    assert ran.moves == [(1, "7H"), (1, "done")]


def test_q_h_is_a_queen_and_not_quit(cli, position):
    start = position("podkidnoy", ["QH 6C", "KH 7C"], trump="D", leader=0)
    assert cli(start, "q h").moves[0] == (0, "QH")
    assert cli(start, "q", "6c").moves == []


def test_the_word_alone_transfers_when_one_card_can(cli, position):
    start = position("podkidnoy", ["7S KD", "7H AS AC"], trump="D", leader=1, transfer=True)
    assert cli(f"{start} --lang ru", "перевожу").moves[1] == (0, "transfer 7S")


def test_a_pass_with_nothing_to_throw_in_is_made_for_you(cli, position):
    ran = cli(position("podkidnoy", **DURAK), "9c")
    assert ran.moves[:3] == [(0, "9C"), (1, "10C"), (0, "pass")]


def test_in_prostoy_a_whole_lead_on_one_line_ends_itself_and_enter_ends_any_other(cli, position):
    start = position("prostoy", ["7H 7S 9C KC KS", "8H 8S 10C AH AS"], trump="D", leader=0)
    assert cli(start, "7h 7s 9c").moves[:4] == [(0, "7H"), (0, "7S"), (0, "9C"), (0, "done")]
    assert cli(start, "7h", "").moves[:2] == [(0, "7H"), (0, "done")]
    assert cli(start, "7h 7s").moves == [(0, "7H"), (0, "7S")]


def test_the_swap_is_offered_out_of_turn_once_a_bout(cli, position):
    start = position("prostoy", ["6D 7C", "8H", "9H"], pack="JS QS AD", leader=1)
    assert cli(start, "swap").moves[0] == (0, "swap")
    declined = cli(start, "")
    assert declined.out.count("out of turn") == 1
    assert declined.moves[:3] == [(1, "8H"), (1, "done"), (2, "9H")]


def test_undo_takes_back_your_line_and_the_answers_to_it(cli, position):
    start = position("podkidnoy", **DURAK)
    assert cli(start, "7h 7s", "undo").moves == []
    assert cli(start, "7h 7s", "undo", "9c").moves == cli(start, "9c").moves


def test_redo_brings_back_what_undo_took_until_another_move_is_typed(cli, position):
    start = position("podkidnoy", **DURAK)
    assert cli(start, "7h 7s", "undo", "redo").moves == cli(start, "7h 7s").moves
    assert cli(start, "7h 7s", "undo", "redo", "undo").moves == []
    ran = cli(start, "7h 7s", "undo", "9c", "redo")
    assert ran.moves == cli(start, "9c").moves
    assert "no taken-back move" in ran.out


def test_undoing_the_last_move_of_a_game_takes_back_its_score(cli, position):
    start = position("podkidnoy", ["9H", "7H"], trump="D", leader=1)
    ran = cli(start, "take", "undo", "9h")
    assert "You are the fool" in ran.lines
    assert re.search(r"A draw\s+Score +Won +Lost\s+You +0 +0\s+Boris +0 +0\s+Draws: 1", ran.out)


@pytest.mark.parametrize("game", ["drunkard", "akulina"])
def test_a_game_of_luck_is_run_to_its_end_with_one_word(cli, game):
    ran = cli(f"play {game} --seed 2", "auto")
    assert koloda.load(ran.save).result is not None
    assert len(ran.lines) < 45


def test_the_fool_wears_the_cap_and_epaulettes_and_deals(cli, position):
    ran = cli(position("podkidnoy", ["6H 6S", "7C 8C"], trump="D", leader=0), "6h 6s", "")
    assert "Boris is the fool. You win!" in ran.lines
    assert "Boris    0     1  the fool's cap and epaulettes" in ran.lines
    second = ran.out.partition("deal 2")[2]
    assert "Boris deals" in second
    assert "defending, in the fool's cap" in second


@pytest.mark.parametrize(("answer", "dealer"), [("yes", 0), ("", 1), ("нет", 1)])
def test_whoever_cuts_for_the_fool_in_prostoy_deals_instead(cli, position, answer, dealer):
    ran = cli(position("prostoy", ["AD", "7C 8C"], trump="D", leader=0), "ad", "yes", answer)
    assert "Boris shuffles and holds out the cards. Will you cut? (yes/No)" in ran.lines
    saved = koloda.load(ran.save)
    assert saved.dealer == saved.notes["terminal"]["series"]["fool"] == dealer


def test_no_card_of_a_bots_hand_is_shown(cli):
    ran = cli("play prostoy --players 4 --seed 3")
    game = koloda.load(ran.save)
    known = game.view(0).known
    hidden = [card for seat in (1, 2, 3) for card in game.hands[seat] if card not in known[seat]]
    assert len(hidden) > 9
    assert [card for card in hidden if card.say() in ran.out] == []


def test_at_one_keyboard_a_hand_waits_for_its_owner(cli, position):
    start = position("podkidnoy", names=["Masha", "Petya"], **DURAK)
    assert "K♦" not in cli(start).out
    until_petya_sits = cli(start, "", "9c").out
    assert "K♦" in until_petya_sits
    assert "Petya, take the keyboard" in until_petya_sits
    assert "A♦" not in until_petya_sits


def test_at_one_keyboard_nobodys_pass_is_made_for_them(cli, position):
    ran = cli(position("podkidnoy", names=["Masha", "Petya"], **DURAK), "", "9c", "", "10c", "")
    assert ran.moves == [(0, "9C"), (1, "10C")]


def test_at_one_keyboard_a_pass_that_the_rules_make_public_is_made_for_you(cli):
    ran = cli("play nine --names Masha,Petya,Vera --seed 1 --deals 1", *["", "1"] * 40)
    assert " passes" in ran.out
    assert "1) pass" not in ran.lines


def test_a_partner_is_marked_only_where_there_are_teams(cli):
    def marked(flags):
        ran = cli(f"play durak --players 4 --names A,B,C,D --humans 1 --seed 1 {flags}")
        return {line.lstrip("› ")[0] for line in ran.lines if line.endswith("partner")}

    assert (marked("--teams"), marked("")) == ({"C"}, set())


@pytest.mark.parametrize("game", ["nine", "prostoy"])
def test_a_game_with_no_style_of_its_own_is_played_and_replayed(cli, monkeypatch, game):
    monkeypatch.setattr(terminal, "part", lambda *_: None)
    ran = cli(f"play {game} --seed 2", "help", *["1"] * 200, "quit")
    assert "Won  Lost" in ran.out
    assert "To lead or beat several cards" not in ran.out
    assert "defending" not in ran.out
    assert cli(["replay", str(ran.save)]).code == 0


def test_names_stay_text(cli):
    ran = cli(["play", "nine", "--humans", "0", "--names", "[red]:cat:{x},\x1b[2Ja\nb,Boris"])
    assert "\x1b" not in ran.out
    assert [line.rsplit(maxsplit=2)[0] for line in ran.lines[-4:-1]] == [
        "[red]:cat:{x}",
        "?[2Ja b",
        "Boris",
    ]


@pytest.mark.parametrize(
    ("encoding", "lang", "hand"),
    [
        ("ascii", "en", "Your hand: 7H* 7S* 9C* KD*"),
        ("cp437", "en", "Your hand: 7H* 7S* 9C* KD*"),
        ("cp866", "ru", "Ваши карты: 7ч* 7п* 9т* Кб*"),
        ("ascii", "ru", "Vashi karty: 7H* 7S* 9C* KD*"),
    ],
)
def test_a_console_without_glyphs_shows_cards_as_they_can_be_typed(
    cli, position, encoding, lang, hand
):
    start = f"{position('podkidnoy', **DURAK)} --lang {lang}"
    ran = cli(start, "help", "rules", hand.split()[-1].rstrip("*"), encoding=encoding)
    assert hand in ran.lines
    assert ran.moves[0] == (0, "KD")


def test_undecodable_input_is_only_an_unreadable_move(cli, position):
    ran = cli(position("podkidnoy", **DURAK), "9c", raw=b"\xff\xfe\x00\x1b[2J\n")
    assert "is not a card or a move" in ran.out
    assert "\x1b" not in ran.out
    assert ran.moves[0] == (0, "9C")


def test_rules_at_the_table_ends_with_the_house_rules_in_force(cli):
    ran = cli("play durak --seed 1 --cards 52 --transfer --throw-in leader", "rules")
    assert "In this deal: Deck: 52 cards; Transfer; Who throws in: the leader alone" in ran.lines
