"""The examples run, and their bots beat `random` by more than luck."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize("name", ["thrifty.py", "learn.py"])
def test_an_example_beats_random(name):
    env = os.environ | {"OMP_NUM_THREADS": "1"}  # or NumPy spins on the other tests' cores
    out = subprocess.check_output([sys.executable, EXAMPLES / name], env=env, text=True)
    assert float(re.search(r"low=([\d.]+)", out)[1]) > 0.7


def test_the_bot_of_ones_own_is_twenty_lines():
    assert len((EXAMPLES / "thrifty.py").read_text(encoding="utf-8").splitlines()) <= 20
