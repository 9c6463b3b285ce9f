"""Whatever the library hands out can be copied, or sent to another process, in mid-game."""

import copy
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from copies import going_on, in_mid_game

import koloda
from koloda.lab.batch import Batch


def test_a_deep_copy_goes_on_as_the_original_does_and_apart_from_it():
    for name, original in in_mid_game().items():
        twin = copy.deepcopy(original)
        assert going_on(twin) == going_on(original), name


def test_a_pickle_goes_on_in_another_process_as_the_original_does_here():
    objects = in_mid_game()
    script = (
        "import pickle, sys, copies; objects = pickle.load(sys.stdin.buffer); "
        "pickle.dump({n: copies.going_on(o) for n, o in objects.items()}, sys.stdout.buffer)"
    )
    there = subprocess.run(
        [sys.executable, "-c", script],
        input=pickle.dumps(objects),
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[1],
        check=True,
    )
    for name, found in pickle.loads(there.stdout).items():
        assert found == going_on(objects[name]), name


def test_a_batch_of_another_version_is_refused():
    settings, size, memory, kept = Batch("nine", 2).__getstate__()
    with pytest.raises(koloda.KolodaError, match="another version"):
        object.__new__(Batch).__setstate__((settings, size, [m[1:] for m in memory], kept))
