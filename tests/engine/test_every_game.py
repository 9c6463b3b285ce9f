"""What must hold in every game, at every kind of table."""

import copy
import json
import pickle
import random
import re
from dataclasses import replace

import pytest
from playing import every_table, finish, positions, random_move

import koloda
from koloda.engine.transport import pack_view, unpack_view
from koloda.moves import LAYS, PULLS, TRANSFERS, WORDS

CARD = re.compile(r"\b(?:(?:10|[2-9JQKA])[CDHS]|[BR]J)\b")


def seats(game):
    return [None, *range(min(game.players, 4))]


@every_table
def test_no_card_is_made_or_lost_and_events_account_for_every_one(name, table):
    for game in positions(name, table, every=7):
        places = {"pack": list(game.deck), "table": [], "discard": []}
        places |= {seat: [] for seat in range(game.players)}
        for event in game.events():
            if event.source is not None:
                for card in event.cards:
                    places[event.source].remove(card)
                    places[event.target].append(card)
        view = game.view(None)
        assert [sorted(places[seat]) for seat in range(game.players)] == list(
            map(sorted, game.hands)
        )
        assert sorted(places["discard"]) == list(view.discard)
        assert len(places["pack"]) == view.table.get("pack", 0)
        assert view.counts == tuple(map(len, game.hands))


@every_table
@pytest.mark.parametrize("level", ["random", "casual"])
def test_play_ends_with_everyone_a_winner_or_a_loser_or_in_a_draw(name, table, level):
    for seed in range(5):
        game = finish(koloda.new(name, seed=seed, **table), level)
        result = game.result
        assert (game.turn, game.legal_moves()) == (None, [])
        assert sorted(result.winners + result.losers) in ([], list(range(game.players)))
        assert min(result.places) == 1
        assert game.view(0).result == result


@every_table
def test_a_record_replays_to_the_same_game_and_the_same_chance_to_come(name, table):
    for game in positions(name, table, seeds=range(2), every=23):
        again = koloda.load(game.record())
        assert (again.record(), again.events()) == (game.record(), game.events())
        if game.turn is not None:
            ahead = game.copy()
            for twin in (ahead, again):
                chance = random.Random(1)
                while twin.result is None and len(twin.moves) < len(game.moves) + 20:
                    random_move(twin, chance)
            assert ahead.hands == again.hands


@every_table
def test_undo_restores_the_game_and_the_move_does_the_same_again(name, table):
    for game in positions(name, table, seeds=range(2), every=9):
        if game.turn is None:
            continue
        before = game.hands, game.record(), game.legal_moves(), game.view(0)
        move = game.legal_moves()[-1]
        game.play(move)
        after = game.hands, game.view(0)
        game.undo()
        assert (game.hands, game.record(), game.legal_moves(), game.view(0)) == before
        game.play(move)
        assert (game.hands, game.view(0)) == after
        game.undo()


@every_table
@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copy_goes_its_own_way(name, table, clone):
    game = koloda.new(name, seed=1, **table)
    view = game.view(0)
    before = view.to_dict(), view.events(), game.record()
    twin = finish(clone(game))
    assert (game.view(0).to_dict(), game.view(0).events(), game.record()) == before
    assert finish(game).record() == twin.record()
    assert (clone(view).to_dict(), view.events()) == before[:2]


@every_table
def test_a_view_names_only_cards_that_were_shown_or_held(name, table):
    for game in positions(name, table, seeds=range(2), every=5):
        for seat in seats(game):
            allowed = {"9C", "9D"} if name == "nine" else set()
            for event in game.events():
                own = name != "drunkard" and seat in (event.source, event.target)
                if event.kind == "flip":
                    allowed.add(event.cards[-1])
                elif event.kind not in ("deal", "draw", "pull", "trick") or own:
                    allowed.update(event.cards)
            view = game.view(seat)
            sent = json.dumps([view.to_dict(), [event.to_dict() for event in view.events()]])
            assert set(view.hand) <= set(CARD.findall(sent)) <= allowed


@every_table
def test_what_a_seat_believes_is_true(name, table):
    for game in positions(name, table, every=2):
        for seat in seats(game):
            view = game.view(seat)
            for other, (known, hand) in enumerate(zip(view.known, game.hands, strict=True)):
                assert set(known) <= set(hand) <= set(view.possible(other))


def with_two_unseen_cards_swapped(game, seat, chance):
    """The same play from a deck that differs only in cards which stayed out of sight."""
    events = game.events()
    untouched = set(game.deck) - {"9C", "9D", "QS"}
    for event in events:
        if event.kind not in ("deal", "draw") or (event.seat == seat and game.name != "drunkard"):
            untouched -= set(event.cards)
    if len(untouched) < 2:
        return None
    one, two = chance.sample(sorted(untouched), 2)

    def swapped(cards):
        return [{one: two, two: one}.get(card, card) for card in cards]

    twin = koloda.new(
        game.name,
        game.players,
        seed=game.seed,
        dealer=game.dealer,
        deck=swapped(game.deck),
        **game.options,
    )
    try:
        for mover, move in game.moves:
            twin.play(move, mover)
    except koloda.IllegalMoveError:
        return None
    expected = [replace(event, cards=sorted(swapped(event.cards))) for event in events]
    happened = [replace(event, cards=sorted(event.cards)) for event in twin.events()]
    return twin if happened == expected else None


@every_table
def test_games_that_a_seat_cannot_tell_apart_give_it_equal_views_events_and_samples(name, table):
    chance, differing = random.Random(1), 0
    for game in positions(name, table, seeds=range(6), every=3):
        if len(game.moves) > 40:
            continue
        for seat in (None, 0, 1):
            if twin := with_two_unseen_cards_swapped(game, seat, chance):
                differing += twin.hands != game.hands
                one, other = game.view(seat), twin.view(seat)
                assert one.to_dict() == other.to_dict()
                assert one.events() == other.events()
                assert pack_view(one) == pack_view(other)
                assert one.sample(seed=5).record() == other.sample(seed=5).record()
    assert differing > 0


@every_table
def test_a_sample_is_a_whole_game_that_the_seat_cannot_tell_from_the_real_one(name, table):
    for number, game in enumerate(positions(name, table, seeds=range(2), every=7)):
        seat = seats(game)[number % len(seats(game))]
        view = game.view(seat)
        sample = view.sample(seed=number)
        assert sample.view(seat) == view
        assert sample.view(None) == game.view(None)
        assert sample.view(seat).sample(seed=number).hands == sample.hands
        assert koloda.load(sample.record()).hands == sample.hands
        for other, hand in enumerate(sample.hands):
            assert set(view.known[other]) <= set(hand) <= set(view.possible(other))
        for other in seats(game):
            assert sample.view(other).sample(seed=1).view(other) == sample.view(other)
        if number % 10 == 0:
            assert finish(sample).result is not None


@every_table
def test_a_view_sent_as_json_arrives_the_same(name, table):
    for game in positions(name, table, seeds=[1], every=11):
        view = game.view(game.turn)
        assert unpack_view(game.rules, json.loads(json.dumps(pack_view(view)))) == view


@every_table
def test_every_other_move_is_refused_with_a_reason_and_changes_nothing(name, table):
    moves = [*LAYS[16::3], *TRANSFERS[16::3], *PULLS[::7], *WORDS.values()]
    for game in positions(name, table, seeds=[1], every=13):
        before = game.record(), game.hands
        for seat in range(min(game.players, 4)):
            view = game.view(seat)
            for move in {*moves, *view.hand} - set(view.legal_moves()):
                with pytest.raises(koloda.IllegalMoveError) as refused:
                    game.play(move, seat)
                assert str(refused.value) == str(view.refusal(move)) != refused.value.say("ru")
                if seat == game.turn:
                    assert "not your turn" not in str(refused.value)
        assert (game.record(), game.hands) == before


@every_table
@pytest.mark.parametrize("lang", ["en", "ru"])
def test_every_event_and_table_can_be_put_into_words(name, table, lang):
    for game in positions(name, table, seeds=[2], every=5):
        for seat in (None, 0, 1):
            view = game.view(seat)
            assert view.draw(lang).splitlines()[0] == game.rules.title(lang)
    for seat in (None, 0, 1):
        for event in game.view(seat).events():
            assert "None" not in event.say(lang, you=seat)


@every_table
def test_an_early_move_is_never_one_that_is_legal_now(name, table):
    """It is refused now. Only Podkidnoy has any, and some are legal once the seat is asked."""
    offered, came_true = {}, 0
    for game in positions(name, table, seeds=range(3 if name == "podkidnoy" else 1)):
        for seat in range(min(game.players, 6)):
            view, moment = game.view(seat), (game.seed, game.round, seat)
            for move in view.early_moves():
                assert move not in view.legal_moves() and seat != game.turn
                with pytest.raises(koloda.IllegalMoveError):
                    game.copy().play(move, seat)
                assert move.card in (None, *view.hand)
                offered.setdefault(moment, set()).add(move)
            if seat == game.turn:
                came_true += len(offered.pop(moment, set()) & set(view.legal_moves()))
            assert all(view.refusal(move) is None for move in view.legal_moves())
    assert bool(came_true) == (name == "podkidnoy")
