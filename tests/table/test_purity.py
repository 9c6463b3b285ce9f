"""The table must run where there are no threads, sockets or files, and its core without a loop."""

import ast
from pathlib import Path

import pytest

import koloda.table

TABLE = Path(koloda.table.__file__).parent
ANYWHERE = {"koloda", "msgspec", "typing", "collections", "dataclasses", "contextlib", "functools"}
ANYWHERE |= {"itertools", "math", "json", "re", "unicodedata", "hashlib", "tomllib"}
ANYWHERE |= {"grapheme", "precis_i18n", "pkgutil"}
ALSO = {
    "runtime": {"asyncio", "datetime", "logging"},
    "fair.py": {"secrets"},
    "ids.py": {"secrets"},
}
DRAWS = {"new_id", "new_secret"}


def impurities(source, part):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [node.module] if hasattr(node, "module") else [a.name for a in node.names]
            yield from {name.partition(".")[0] for name in names} - ANYWHERE - ALSO.get(part, set())
        elif part in ("core", "views", "protocol"):
            name = getattr(node, "attr", None) or getattr(node, "id", None)
            if isinstance(node, ast.AsyncFunctionDef) or name in {*DRAWS, "open", "print"}:
                yield name or "async"


def test_each_part_of_the_table_uses_only_what_it_may():
    found = {
        str(path): [*impurities(path.read_text(encoding="utf-8"), path.relative_to(TABLE).parts[0])]
        for path in TABLE.rglob("*.py")
    }
    assert len(found) > 20
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    ("source", "part"),
    [
        ("import time", "core"),
        ("from asyncio import sleep", "views"),
        ("async def apply(): pass", "core"),
        ("deal = ids.new_id()", "core"),
        ("import threading", "runtime"),
    ],
)
def test_an_impurity_would_be_found(source, part):
    assert [*impurities(source, part)]
