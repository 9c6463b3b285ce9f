"""The engine in WebAssembly plays as it does natively.

KOLODA_LONG=1 asks for the long form: each house rule alone too, the bots' full work, whole
reviews and every puzzle.
"""

import json
import os
import shutil
from pathlib import Path

import pytest
from offline import seeded_play
from offline.seeded_play import LONG, SHORT, games, tables, transcript

import koloda
from koloda.bots.net.shipped import shipped_net
from koloda.offline.building.engine import packs, sources
from koloda.offline.building.engine.node import run_script

FORM = LONG if os.environ.get("KOLODA_LONG") else SHORT


def in_webassembly(engine, form, names):
    return json.loads(run_script(engine, Path(seeded_play.__file__), form, *names))


def differences(natively, there):
    return [name for name, outcome in natively.items() if there[name] != outcome]


def test_games_hints_reviews_lessons_and_puzzles_are_the_same(engine_folder):
    natively = json.loads(transcript(FORM, koloda.GAMES))
    there = in_webassembly(engine_folder, FORM, koloda.GAMES)
    assert there.keys() == natively.keys()
    assert differences(natively, there) == []


@pytest.mark.parametrize("game", koloda.GAMES)
def test_the_short_form_meets_every_house_rule(game):
    rules = koloda.rules(game)
    met = {setting for _, options in tables(rules, SHORT) for setting in options.items()}
    assert met == {(option.name, value) for option in rules.options for value in option.values}


def test_the_comparison_notices_another_net(engine_folder, tmp_path):
    engine = shutil.copytree(engine_folder, tmp_path / "engine")
    other = {f"{sources.INSTALLED}/koloda/bots/frozen/prostoy": bytes(shipped_net("podkidnoy-two"))}
    (engine / "net-prostoy.pack").write_bytes(packs.pack(other))
    natively = json.loads(json.dumps(dict(games("prostoy", SHORT))))
    differing = differences(natively, in_webassembly(engine, SHORT, ["prostoy"]))
    assert {name.split()[1] for name in differing} == {"skilled", "expert", "master"}
