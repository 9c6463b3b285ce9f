"""A program written against a release keeps working."""

import json
import os
import subprocess
import sys
import time

import pytest
from serving import PATIENCE

from released import commands, library, play, routes
from released.corrections import is_now_allowed
from released.pins import assert_kept, changes, every_release, load

every_table = pytest.mark.parametrize("table", play.TABLES, ids=lambda table: play.label(*table))


@every_release
@pytest.mark.parametrize("part", ["names", "members"])
def test_the_library_has_every_name_and_takes_every_call(release, part):
    old, new = load(release, part), getattr(library, part)()
    assert_kept(old["kinds"], new["kinds"], lists_may_grow=True)
    assert not [
        f"{name}: {why}"
        for name, parameters in old["calls"].items()
        for why in library.broken_calls(parameters, new["calls"][name])
    ]


@every_release
@every_table
def test_a_seed_gives_the_same_deals_and_simple_bots_play_them_alike(release, table):
    assert_kept(load(release, "play")[play.label(*table)]["games"], play.games(*table))


@every_release
@every_table
def test_an_agent_has_the_same_actions_and_observations(release, table):
    old = load(release, "play")[play.label(*table)]["observations"]
    assert_kept(old, play.observations(*table))


@every_release
def test_every_command_has_its_flags(release):
    assert_kept(load(release, "flags"), commands.flags(), lists_may_grow=True)


@every_release
def test_the_commands_answer_alike_and_read_their_variables(release, tmp_path):
    assert_kept(load(release, "answers"), commands.answers(tmp_path))


def test_the_kernels_go_where_the_variable_says(tmp_path):
    command = [sys.executable, "-c", "import koloda; koloda.prepare('nine')"]
    with subprocess.Popen(command, env=os.environ | {"KOLODA_CACHE_DIR": str(tmp_path)}) as child:
        deadline = time.monotonic() + PATIENCE
        while child.poll() is None and not any(tmp_path.iterdir()) and time.monotonic() < deadline:
            time.sleep(0.05)
        child.kill()  # there is no need to wait for the compiler
    assert any(tmp_path.iterdir())


@every_release
def test_the_routes_answer_alike_and_are_counted_alike(release, tmp_path):
    old = load(release, "routes")
    old["routes"] = {
        asked: answer
        for asked, answer in old["routes"].items()
        if not is_now_allowed(asked, json.dumps(answer))
    }
    assert_kept(old, routes.everything(tmp_path), lists_may_grow=True)


@pytest.mark.parametrize(
    ("old", "new", "kept", "kept_if_lists_may_grow"),
    [
        ({"a": {"b": 1}}, {"a": {"b": 1, "c": 2}, "d": 3}, True, True),
        ({"a": {"b": None}}, {"a": {}}, False, False),
        ([1], [True], False, False),
        ([1, 2], [1, 3, 2], False, True),
        ([1, 2], [2, 3, 1], False, False),
        ([1, 2], [1], False, False),
        ("No. Choose from: a, b.", "No. Choose from: a, c, b.", True, True),
        ("No. Choose from: a, b.", "No. Choose from: a, c.", False, False),
    ],
)
def test_only_additions_count_as_kept(old, new, kept, kept_if_lists_may_grow):
    assert (not any(changes(old, new))) == kept
    assert (not any(changes(old, new, lists_may_grow=True))) == kept_if_lists_may_grow


@pytest.mark.parametrize(
    ("new", "kept"),
    [
        (lambda game, players=2, *, seed=None, deck=None, **more: 0, True),
        (lambda game="", players=2, seed=None, **options: 0, True),
        (lambda name, players=2, *, seed=None, **options: 0, False),
        (lambda game, deck=None, players=2, *, seed=None, **options: 0, False),
        (lambda game, players=3, *, seed=None, **options: 0, False),
        (lambda game, players=2, *, seed=None, deck, **options: 0, False),
        (lambda game, players=2, **options: 0, False),
        (lambda game, players=2, *, seed=None: 0, False),
    ],
)
def test_only_optional_parameters_may_be_added(new, kept):
    old = library.parameters(lambda game, players=2, *, seed=None, **options: 0)
    assert (not any(library.broken_calls(old, library.parameters(new)))) == kept
