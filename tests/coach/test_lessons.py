"""Every lesson through the engine: each tap that can be made, and each claim about best play."""

import re
from functools import cache
from itertools import combinations, permutations

import pytest

import koloda
from koloda.coach import lessons
from koloda.locales import LANGUAGES, catalogue

CARD = re.compile(r"(?:10|[2-9JQKAВДКТ])[♣♦♥♠]")
TOPICS = [name for game in koloda.GAMES for name in lessons.topics(game)]
NAMES = [*koloda.GAMES, *TOPICS]
every_lesson = pytest.mark.parametrize("name", NAMES)
lesson = cache(lessons.lesson)


def named(text):
    return {koloda.Card(card) for card in CARD.findall(text)}


def steps(name, lang="en"):
    """Each with the game before it, and its frame."""
    for (_, step, game), frame in zip(
        lessons.walk(name), lesson(name, lang)["frames"], strict=True
    ):
        yield step, game, frame


def after(game, moves):
    """None if the rules forbid the learner's moves."""
    game = game.copy()
    try:
        for move in moves:
            game.play(move, 0)
    except koloda.IllegalMoveError:
        return None
    return game


def value(game):
    """For the learner, with best play on both sides."""
    if game.result:
        return (0 in game.result.winners) - (0 in game.result.losers)
    solution = koloda.solve(game)
    return solution.value if solution.seat == 0 else -solution.value


@every_lesson
def test_the_learner_is_asked_at_every_step_and_wins_every_deal(name):
    for step, game, _ in steps(name):
        assert game.turn == 0 if step.moves else 0 in game.result.winners
    assert 4 <= sum(len(script.steps) for script in lessons.scripts(name)) <= 11


@every_lesson
def test_the_words_name_only_cards_that_can_be_known_and_the_same_in_both_languages(name):
    for (step, game, frame), (*_, other) in zip(steps(name), steps(name, "ru"), strict=True):
        said, translated = (
            [*map(named, [f["note"] + f["text"], *f["mistakes"].values(), *f["answers"].values()])]
            for f in (frame, other)
        )
        assert said == translated
        view = frame["view"]
        seen = {card for event in frame["events"] for card in event["cards"]}
        seen |= set(re.findall(r"\w+", str([view["hand"], view["table"], view["discard"]])))
        seen |= {card for why in frame["refusals"].values() for card in named(why)}
        if name in TOPICS:  # every other card has gone
            seen |= set(game.view(0).possible(1))
            assert game.view(0).possible(1) == game.hands[1]
        assert set().union(*said) <= seen, step.name


@every_lesson
def test_a_step_names_its_cards_unless_it_is_a_question_and_fits_on_a_phone(name):
    for lang in LANGUAGES:
        for step, game, frame in steps(name, lang):
            cards = {move.card for move in frame["moves"] if move.card}
            if step.mistakes:
                assert not cards & named(frame["text"] + frame["note"])
            else:
                assert cards <= named(frame["text"]) or cards == set(game.hands[0])
            assert max(map(len, [frame["note"], *frame["mistakes"].values()])) <= 120, step.name
            assert len(frame["text"]) <= 42, frame["text"]


def test_no_phrase_is_left_over():
    used = {f"lesson.{name}.{part}" for name in TOPICS for part in ("title", "blurb")}
    for name in NAMES:
        used.add(f"lesson.{name}.recap")
        for _, step, _ in lessons.walk(name):
            key = f"lesson.{name}.{step.name}"
            used |= {key, *(f"{key}.{part}" for part in ("note", *step.mistakes))}
    own = re.compile(r"lesson\.(?!other\.|\w+\.apart$)")
    assert set(filter(own.match, catalogue("en"))) == used


def taps(game, taught):
    """What the page can be asked to play: a move, or a card with some of the step's raised."""
    hand = [koloda.Move(card) for card in game.view(0).hand]
    own = [move for move in taught if move in hand]
    for move in {*hand, *game.legal_moves()}:
        if move not in taught or len(own) > 1:
            yield [move]
    for size in range(1, len(own) + 1) if len(own) > 1 else ():
        for raised in permutations(own, size):
            yield from ([*raised, card] for card in hand if card not in own)


@every_lesson
def test_every_other_tap_is_called_allowed_just_when_the_engine_plays_it(name):
    for step, game, frame in steps(name):
        for tried in taps(game, frame["moves"]) if step.moves else ():
            key, played = ",".join(sorted(tried)), after(game, tried)
            if key in step.mistakes:
                assert played
                continue
            answer = frame["answers"][key]
            assert ("glow" in answer) == bool(played), (step.name, key, answer)
            assert "has no move" not in answer and "say “" not in answer
            if len(tried) > 1:
                assert named(answer) == set(tried)
            if played and len(tried) > 1:
                whole = played.view(0).phase != "finish_lead" or "done" in played.legal_moves()
                assert ("may go together" in answer) == whole


def test_the_answers_that_once_were_false():
    def answers(game, step):
        return lesson(game, "en")["frames"][step - 1]["answers"]

    assert answers("podkidnoy", 7)["8C,AS"].startswith("8♣, A♠ cannot be led together")
    assert answers("podkidnoy", 7)["AS"].startswith("A♠ may be led on its own")
    assert answers("prostoy", 4)["JC,KH"].startswith("J♣, K♥ cannot be led together")
    assert answers("akulina", 1)["7C"].startswith("you never play your own cards")
    assert answers("podkidnoy", 2)["QD"] == "Q♦ matches no rank on the table"
    assert answers("podkidnoy.transfer", 1)["7D"] == "7♦ does not beat 7♣"
    assert answers("podkidnoy.transfer", 5)["8D"] == "the next player would need 2 cards to answer"


@pytest.mark.parametrize("name", ["podkidnoy", "prostoy", *TOPICS])
def test_once_the_pack_is_empty_every_move_that_is_taught_wins_against_any_defence(name):
    proved = [
        value(after(game, frame["moves"]))
        for step, game, frame in steps(name)
        if step.moves and not game.view(0).table["pack"]
    ]
    assert set(proved) == {1}


@pytest.mark.parametrize("name", TOPICS)
def test_a_questions_mistakes_are_all_the_moves_that_do_not_win_and_go_as_is_said(name):
    for step, game, frame in steps(name):
        if not step.mistakes:
            continue
        values = koloda.solve(game).values
        assert {move for move in values if values[move] < 1} == set(step.mistakes)
        for move, line in step.mistakes.items():
            lessons.follow(played := after(game, [move]), line)
            why = frame["mistakes"][move]
            assert value(played) == values[move] == (0 if "draw" in why else -1), why
            assert named(why) <= {move, *re.findall(r"\w+", line), *game.hands[0]}, why


def test_the_count_of_trumps_decides_whatever_other_cards_yaga_has():
    for step, game, frame in steps("podkidnoy.counting"):
        if step.mistakes:
            gone, own = game.view(0).discard, game.hands[0]
            assert named(frame["note"]) == {card for card in gone if card.suit == "S"}
            (trump,) = (card for card in game.hands[1] if card.suit == "S")
            plain = [card for card in (*gone, *game.hands[1]) if card.suit != "S"]
            for others in combinations(plain, len(game.hands[1]) - 1):
                other = koloda.setup("podkidnoy", [own, [trump, *others]], trump="S", leader=0)
                assert step.moves in koloda.solve(other).best and value(other) == 1


@pytest.mark.parametrize("name", ["podkidnoy.nothing", "nine.transfer", "podkidnoy.", "poker.x"])
def test_a_lesson_that_does_not_exist_is_refused(name):
    with pytest.raises(koloda.KolodaError):
        lessons.named(name)
