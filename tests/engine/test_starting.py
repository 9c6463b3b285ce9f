"""What `new` and `setup` accept, and how they refuse the rest."""

import pickle
import random

import numpy as np
import pytest
from playing import finish, stacked

import koloda
from koloda import KolodaError, new, setup

FOOL = {"hands": ["7H", "9H"], "trump": "S"}

REFUSALS = [
    (lambda: new("podkidnoi"), "Did you mean podkidnoy?"),
    (lambda: new("poker"), "Choose from: akulina, nine, podkidnoy, prostoy, drunkard."),
    (lambda: new(None), "There is no game None"),
    (lambda: new("durak", tranfser=True), "Did you mean transfer?"),
    (lambda: new("durak", throw_in="neighbors"), "Did you mean neighbours?"),
    (lambda: new("durak", transfer="maybe"), "transfer cannot be 'maybe'"),
    (lambda: new("war", face_down=4), "Choose from: 0, 1, 2, 3."),
    (lambda: new("war", face_down=True), "face_down cannot be True"),
    (lambda: new("nine", 2), "Nine is for 3 to 6 players, not 2"),
    (lambda: new("nine", 3.0), "not 3.0"),
    (lambda: new("nine", 10**5000), "Nine is for 3 to 6 players"),
    (lambda: new("durak", 3, teams=True), "teams need 4 or 6 players, not 3"),
    (lambda: new("durak", 5, cards=24), "5 players need at least 30 cards, and the deck has 24"),
    (lambda: new("witch", 17, cards=32), "17 players need at least 34 cards"),
    (lambda: new("war", deck="7H 8H 9H"), "2 players need at least 4 cards"),
    (lambda: new("durak", dealer=2), "dealer must be a whole number from 0 to 1, not 2"),
    (lambda: new("durak", seed=-1), "a seed must be a whole number"),
    (lambda: new("durak", seed=2**256), "a seed must be a whole number"),
    (lambda: new("durak", deck=stacked("7H")[1:]), "the deck of 36 is missing 7♥"),
    (lambda: new("durak", deck=[*stacked("7H")[1:], "8H"]), "8♥ is given twice"),
    (lambda: new("durak", deck=[*stacked("7H")[1:], "2H"]), "a deck of 36 has no 2♥"),
    (lambda: new("durak", deck=stacked(""), cards=52), "the deck of 52 is missing 2♣"),
    (lambda: new("durak", deck=36), "expected cards, not 36"),
    (lambda: setup("durak", hands="7H 9H", trump="S"), "hands must be a list"),
    (lambda: setup("durak", hands=["7H"], trump="S"), "is for 2 to 6 players, not 1"),
    (lambda: setup("durak", hands=["7H", "9H"]), "name the trump suit"),
    (lambda: setup("durak", hands=["", ""], trump="S"), "the position has no cards"),
    (lambda: setup("durak", hands=["7H", ""], pack="AS"), "seat 1 has no cards"),
    (lambda: setup("durak", **FOOL, pack="7H"), "7♥ is given twice"),
    (lambda: setup("durak", **FOOL, pack="AH"), "A♥, names the trump, so it cannot be ♠"),
    (lambda: setup("durak", **FOOL, leader=2), "leader must be a whole number from 0 to 1"),
    (lambda: setup("durak", **FOOL, leeder=1), "Did you mean leader?"),
    (lambda: setup("durak", **FOOL, out=[1]), "out must name seats with no cards"),
    (lambda: setup("durak", **FOOL, players=3), "there are 2 hands for 3 players"),
    (lambda: setup("durak", **FOOL, table="8H"), "has no cards on the table between rounds"),
    (lambda: setup("nine", hands=["7H", "8H", "6H"], table="9C JC"), "no row reaches J♣"),
    (lambda: setup("nine", hands=["7H", "9C", "6H"], leader=0), "seat 1 holds 9♣"),
    (lambda: setup("war", hands=["7H", "9C"], table="8H"), "needs a seat in laid_by"),
    (lambda: new("durak").view(2), "seat must be a whole number from 0 to 1, not 2"),
    (lambda: new("durak").view(-1), "not -1"),
    (lambda: new("durak").play("take", seat=True), "not True"),
    (lambda: new("durak").play(["take"]), "expected text"),
    (lambda: new("durak").play("flip"), "Podkidnoy Durak has no move “flip”"),
    (lambda: new("durak").undo(), "there is no move to take back"),
    (lambda: koloda.bot("casul"), "Did you mean casual?"),
    (lambda: koloda.bot().choose(new("durak").view(None)), "no move to choose"),
]


@pytest.mark.parametrize(("attempt", "reason"), REFUSALS, ids=[reason for _, reason in REFUSALS])
def test_a_refusal_names_its_cause_in_both_languages(attempt, reason):
    with pytest.raises(KolodaError) as refused:
        attempt()
    error = pickle.loads(pickle.dumps(refused.value))
    assert reason in str(error)
    assert any("а" <= letter <= "я" for letter in error.say("ru"))


@pytest.mark.parametrize(
    ("alias", "name"),
    [("SORCERESS", "akulina"), ("ведьма", "akulina"), ("Devyatka", "nine"), ("War", "drunkard"),
     ("fool with tricks", "podkidnoy"), (" ПОДКИДНОЙ  ДУРАК", "podkidnoy"),
     ("ordinary-fool", "prostoy")],
)  # fmt: skip
def test_a_game_goes_by_any_of_its_names(alias, name):
    assert koloda.rules(alias).name == name


def test_values_are_taken_from_numpy_and_as_typed():
    game = new(
        "durak", np.int64(4), seed=np.uint8(1), teams=np.True_, cards=np.int32(52), transfer="Да"
    )
    assert game.record() == new("durak", 4, seed=1, teams=True, cards=52, transfer=True).record()
    assert new("nine", opens="9♦").options["opens"] == "9D"


@pytest.mark.parametrize("name", koloda.GAMES)
@pytest.mark.parametrize("lang", ["en", "ru"])
def test_every_option_describes_itself(name, lang):
    for option in koloda.rules(name).options:
        assert option.help(lang).endswith(".")
        described = {option.describe(value, lang) for value in option.values}
        assert len(described | {option.label(lang)}) == len(option.values) + 1


@pytest.mark.parametrize("name", koloda.GAMES)
def test_any_position_is_refused_clearly_or_can_be_played_out(name):
    chance, played = random.Random(name), 0
    rules = koloda.rules(name)
    for _ in range(150):
        deck = iter(new("war", cards=52, seed=chance.getrandbits(32)).deck)

        def some(most, deck=deck):
            return [card for _, card in zip(range(chance.randint(0, most)), deck, strict=False)]

        players = chance.choice(rules.players[:5])
        given = {option.name: chance.choice(option.values) for option in rules.options[1:]}
        given |= {"hands": [some(chance.choice([2, 26])) for _ in range(players)]}
        given |= {"leader": chance.choice([None, chance.randrange(players)])}
        if rules.has_fool:
            given |= chance.choice([{"pack": some(9)}, {"trump": "H"}])
        if name == "akulina":
            given["round"] = 9_900
        try:
            game = setup(name, seed=1, **given)
        except KolodaError:
            continue
        played += 1
        assert game.view(0).sample(1).view(0) == game.view(0)
        finish(game, chance.choice(koloda.LEVELS))
        assert koloda.load(game.record()).result == game.result
    assert played > 50


def test_a_value_that_python_cannot_print_is_still_refused_in_words():
    with pytest.raises(koloda.KolodaError, match="list"):
        koloda.new("durak", transfer=[10**5000])
