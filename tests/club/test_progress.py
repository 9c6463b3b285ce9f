"""What two devices make of a player's puzzles and training."""

import pytest

from koloda.club.players import Edit, Profile, edited, merged
from koloda.club.progress import MOST_ENTRIES, MOST_MISTAKES
from koloda.table.errors import Refusal


def test_a_first_try_stands_whichever_device_is_heard_first():
    clean, helped = {"1": "clean"}, {"1": "helped"}
    for one, other in ((clean, helped), (helped, clean)):
        assert edited(Profile(puzzles=one), Edit(puzzles=other)).puzzles == clean
        assert merged(Profile(puzzles=one), Profile(puzzles=other)).puzzles == clean
    assert edited(Profile(puzzles=clean), Edit(puzzles={"1": None})).puzzles == {}


def test_of_two_entries_the_later_stands():
    phone, tablet = {"drill": [9, 3], "puzzle.1": [2]}, {"drill": [5, 2], "puzzle.2": [3]}
    for one, other in ((phone, tablet), (tablet, phone)):
        assert edited(Profile(training=one), Edit(training=other)).training == tablet | phone
        assert merged(Profile(training=one), Profile(training=other)).training == tablet | phone


def test_the_mistakes_left_longest_make_room_and_nothing_else_does():
    full = {"puzzle.1": [0]} | {f"mistake.a.{n}": [n, 0] for n in range(1, MOST_MISTAKES + 1)}
    kept = edited(Profile(training=full), Edit(training={"mistake.b.1": [10**9, 0]})).training
    assert kept.keys() ^ full.keys() == {"mistake.a.1", "mistake.b.1"}
    with pytest.raises(Refusal):
        edited(Profile(), Edit(training={str(n): [1] for n in range(MOST_ENTRIES + 1)}))
