"""What a notebook is shown."""

import re
from itertools import islice
from xml.etree import ElementTree

import pytest
from playing import every_table, play, positions

import koloda
from koloda.lab.sweeps import sweep


def parsed(shown):
    return ElementTree.fromstring(f"<div>{shown._repr_html_()}</div>")


def cards_in(text):
    return sorted(re.findall(r"(?:10|[2-9JQKA])[♣♦♥♠]|[BR]J", text))


@every_table
def test_a_drawing_has_the_cards_of_the_text_and_a_back_for_each_hidden_one(name, table):
    *_, game = islice(positions(name, table, seeds=[1], every=9), 2)
    for shown in (game, game.view(0), game.view(None)):
        faces = [span.text or "" for span in parsed(shown).iter("span")]
        assert cards_in(" ".join(faces)) == cards_in(shown.draw())
    view = game.view(0)
    backs = view._repr_html_().count("face down") - view.draw().count("##")
    assert backs == sum(view.counts) - len(view.hand)


def rows(shown):
    return [[cell.text or "" for cell in row] for row in parsed(shown).iter("tr")]


def test_simulations_are_tables_frames_and_figures():
    found = sweep("durak", "transfer", 200, seed=1, workers=1)
    stats = found.runs[1]
    assert [len(rows(one)) for one in (found, stats)] == [5, 3]
    assert rows(stats)[1][3].startswith(f"{stats.wins[0] / 200:.1%} (")
    frame = found.to_frame()
    assert frame[frame["transfer"]]["wins_share"].tolist() == [won / 200 for won in stats.wins]
    assert stats.to_frame("length")["games"].sum() == stats.to_frame("trumps")["games"].sum() == 200
    assert [len(figure.axes) for figure in (found.plot(), stats.plot("trumps", "ru"))] == [2, 1]
    with pytest.raises(koloda.KolodaError, match="Did you mean seat"):
        stats.to_frame("seats")
    with pytest.raises(koloda.KolodaError, match="has no trumps"):
        koloda.simulate("nine", 1).plot("trumps")


def test_an_arena_is_too_and_its_names_stay_text():
    name = r"<b>$\oops$</b>"
    standings = koloda.arena("durak", {"weak": "random", name: "casual"}, 5, seed=1, workers=1)
    score = standings.pairing(name, "weak").score
    assert rows(standings)[1][0] == name
    assert rows(standings)[1][-1].startswith(f"{score.value:.1%}")
    assert standings.to_frame().set_index("bot").loc[name, "score_low"] == score.low
    assert standings.to_frame("bot")["games"].tolist() == [10, 10]
    assert standings.plot()._repr_png_().startswith(b"\x89PNG")


def test_a_review_is_too():
    game = play(koloda.setup("durak", hands=["6H AS", "7H"], trump="S", leader=0), "6H 7H")
    review = koloda.review(game)
    assert rows(review)[1][:6] == ["1", "0", "6♥", "100%", "100%", "A♠"]
    assert review.to_frame()["loss"].tolist() == [note.loss for note in review]
    assert review.to_frame("seat")["result"].tolist() == [0, 1]
    assert tuple(review.plot().axes[0].lines[0].get_ydata()) == review.seats[0].graph


def test_what_a_record_leaves_unseen_is_face_down_and_is_not_judged():
    game = koloda.setup("durak", ["10D 10H JH QH KH AH", "? x 6"], pack="? x 11 JS", leader=1)
    assert play(game, "9D 10D")._repr_html_().count("face down") == 5
    review = koloda.review(game)
    assert [bool(row[3]) for row in rows(review)[1:]] == [False, True]
    assert [text.get_text() for text in review.plot().legends[0].texts] == ["Seat 0"]
