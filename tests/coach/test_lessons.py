"""Every first game, replayed through the engine, and its words held against its cards."""

import re

import pytest

import koloda
from koloda.coach import lessons
from koloda.locales import LANGUAGES, catalogue

CARD = re.compile(r"(?:10|[2-9JQKAВДКТ])[♣♦♥♠]")
every_game = pytest.mark.parametrize("game", koloda.GAMES)


def named(text):
    return {koloda.Card(card) for card in CARD.findall(text)}


@every_game
def test_the_learner_is_asked_at_every_step_and_wins_within_ten(game):
    *steps, (_, last) = lessons.walk(game)
    assert all(view.turn == view.seat == 0 and step.moves for step, view in steps)
    assert 0 in last.result.winners and 4 <= len(steps) <= 10


@every_game
def test_the_words_name_only_cards_just_seen_and_the_same_ones_in_both_languages(game):
    english, russian = (lessons.lesson(game, lang)["frames"] for lang in ("en", "ru"))
    for frame, other in zip(english, russian, strict=True):
        cards = named(f"{frame['note']} {frame['text']}")
        assert cards == named(f"{other['note']} {other['text']}")
        seen = {card for event in frame["events"] for card in event["cards"]}
        seen |= set(re.findall(r"\w+", str([frame["view"]["hand"], frame["view"]["table"]])))
        awaited = {card for why in frame["refusals"].values() for card in named(why)}
        assert cards <= seen | awaited, frame["text"]


@every_game
def test_a_step_names_the_cards_to_play_and_fits_on_a_phone(game):
    for lang in LANGUAGES:
        for frame in lessons.lesson(game, lang)["frames"]:
            cards = {move.card for move in frame["moves"] if move.card}
            assert cards <= named(frame["text"]) or cards == set(frame["view"]["hand"])
            assert len(frame["note"]) <= 120 and len(frame["text"]) <= 42, frame["text"]


def test_no_phrase_is_left_over():
    steps = {
        f"lesson.{game}.{step.name}" for game in koloda.GAMES for step, _ in lessons.walk(game)
    }
    recaps = {f"lesson.{game}.recap" for game in koloda.GAMES}
    kept = {key.removesuffix(".note") for key in catalogue("en") if key.startswith("lesson.")}
    assert kept == steps | recaps


def test_a_wrong_card_is_refused_in_the_engines_words():
    frames = lessons.lesson("podkidnoy", "en")["frames"]
    assert frames[1]["refusals"]["QD"] == "Q♦ matches no rank on the table"
    assert frames[3]["refusals"]["6H"] == "6♥ does not beat 8♥"
    assert frames[0]["refusals"] == {}


def test_the_witch_comes_to_the_learner_and_goes_to_yaga():
    hands = {step.name: view.hand for step, view in lessons.walk("akulina")}
    assert hands["pairs"] == ("8C", "JD")
    assert ("QS" in hands["witch"], hands["last"]) == (True, ("JD", "QH"))
