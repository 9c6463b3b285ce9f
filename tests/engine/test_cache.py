"""Compiled kernels are cached between processes, and the cache never changes an answer."""

import os
import shutil
import subprocess
import sys

import pytest

import koloda
from koloda.engine import compiler

PLAY = """
import sys, koloda
from koloda.engine import compiler
compiler.announce = lambda message: print("compiling")
for name in sys.argv[1:]:
    game = koloda.new(name, seed=1)
    while game.turn is not None:
        game.play(game.legal_moves()[0])
    print(name, len(game.moves), game.result.places)
"""


def run(cache, *games):
    env = os.environ | {"KOLODA_CACHE_DIR": str(cache)}
    command = [sys.executable, "-c", PLAY, *games]
    return subprocess.run(command, env=env, text=True, capture_output=True, check=True).stdout


def test_games_cached_by_separate_processes_keep_their_own_rules(tmp_path):
    alone = [run(tmp_path, name).splitlines() for name in koloda.GAMES]
    assert [lines[0] for lines in alone] == ["compiling"] * 5
    assert run(tmp_path, *koloda.GAMES).splitlines() == [lines[1] for lines in alone]


def test_a_damaged_cache_is_mended(tmp_path):
    first = run(tmp_path, "nine")
    for path in tmp_path.rglob("*.nb?"):
        path.write_bytes(path.read_bytes()[:100])
    assert run(tmp_path, "nine") == first
    assert run(tmp_path, "nine") == first.removeprefix("compiling\n")


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    assert run(tmp_path / "file", "nine").startswith("compiling\nnine")


@pytest.mark.parametrize(
    ("file", "compiled_in"),
    [
        ("games/podkidnoy/kernel.py", True),
        ("engine/jit.py", True),
        ("engine/events.py", True),
        ("bots/vectors.py", True),
        ("games/nine/kernel.py", False),
        ("bots/simple.py", False),
    ],
)
def test_an_edit_asks_for_new_kernels_only_if_they_can_have_changed(
    tmp_path, monkeypatch, file, compiled_in
):
    for layer in ("games", "engine", "bots", "lab"):
        only_sources = shutil.ignore_patterns("__pycache__", "nets")
        shutil.copytree(compiler._PACKAGE / layer, tmp_path / layer, ignore=only_sources)
    monkeypatch.setattr(compiler, "_PACKAGE", tmp_path)

    def hashes():
        return [compiler._sources_hash.__wrapped__(layer, "podkidnoy") for layer in ("bots", "lab")]

    before = hashes()
    with (tmp_path / file).open("a") as source:
        source.write("# edited")
    assert (hashes() != before) == compiled_in


def test_describing_a_game_imports_no_numba():
    check = "import sys, koloda; koloda.rules('war').check(); print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "False\n"
