"""The page's types and the manual say what the protocol's own types do."""

import json
import re
import runpy
from pathlib import Path
from typing import get_args

import pytest

from koloda.table.errors import Code
from koloda.table.protocol import answers, codec, requests

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/protocol.md").read_text(encoding="utf-8")


def section(manual, title):
    return re.search(rf"(?ms)^#+ {title}\n(.*?)(?=^#{{2,3}} |\Z)", manual)[1]


def rows(text):
    """The names in each row's first two cells. A row with an empty first cell goes on the last."""
    found, names = {}, ()
    for first, second in re.findall(r"(?m)^\|([^|]*)\|([^|]*)\|", text):
        names = re.findall("`([^`]+)`", first) or (() if first.strip() else names)
        for name in names:
            found.setdefault(name, set()).update(set(re.findall("`([^`]+)`", second)) - {"null"})
    found.pop("type", None)
    return found


def fields(*kinds):
    return {name for kind in kinds for name in kind.__struct_encode_fields__}


def requests_in(manual):
    listed = rows(section(manual, "From a client"))
    hello = re.search(r'\{"type": "hello".*', manual)[0]
    return listed | {"hello": set(json.loads(hello)) - {"type"}}


def requests_typed():
    common = {kind: {"id", "deal", "seat"} for kind in get_args(requests.ForSeat)}
    kinds = codec.REQUESTS | {"hello": requests.Hello}
    return {name: fields(kind) - common.get(kind, {"id"}) for name, kind in kinds.items()}


def answers_in(manual):
    return rows(section(manual, "From the server"))


def answers_typed():
    return {kind.__struct_config__.tag: fields(kind) for kind in get_args(answers.Answer)}


def state_in(manual):
    text = section(manual, "The state")
    example = json.loads(re.search("(?s)```json\n(.*?)```", text)[1])
    deal, table = example["deal"], example["table"]
    shown = (example, example["you"], table, table["seats"][0], deal, deal["seats"][0])
    return {name for part in shown for name in part} | {n.rpartition(".")[2] for n in rows(text)}


def state_typed():
    parts = (answers.You, answers.Table, answers.TableSeat, answers.Deal, answers.DealSeat)
    return fields(answers.State, *parts) | {"type"}


CHECKS = {
    "requests": (requests_in, requests_typed, "`other`"),
    "answers": (answers_in, answers_typed, "`picked`"),
    "state": (state_in, state_typed, '"onlookers"'),
    "errors": (
        lambda manual: set(rows(section(manual, "Errors"))) - {"code"},
        lambda: set(get_args(Code)),
        "`outdated`",
    ),
}


@pytest.mark.parametrize(("read", "typed", "word"), CHECKS.values(), ids=CHECKS)
def test_the_manual_has_each_message_with_just_its_fields(read, typed, word):
    assert read(MANUAL) == typed()
    assert read(MANUAL.replace(word, word.upper())) != typed()


def test_the_pages_types_have_been_written_from_the_protocol():
    script = runpy.run_path(str(ROOT / "scripts/protocol_types.py"))
    written = script["TARGET"].read_text(encoding="utf-8")
    assert written == script["typescript"](), "run scripts/protocol_types.py"
