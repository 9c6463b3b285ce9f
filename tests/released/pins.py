"""The fixtures of each release, and what it means for one to be kept."""

import gzip
import json
import re
from pathlib import Path

import pytest

from .corrections import is_corrected

FIXTURES = Path(__file__).parent / "fixtures"
RELEASES = sorted(folder.name for folder in FIXTURES.glob("[0-9]*"))
every_release = pytest.mark.parametrize("release", RELEASES)

_PLAIN_AT_MOST = 30_000  # bytes
_CHOICES = re.compile(r"(.*Choose from: )(.*)\.\n?")


def load(release, name):
    plain = FIXTURES / release / f"{name}.json"
    if plain.exists():
        return json.loads(plain.read_bytes())
    return json.loads(gzip.decompress(plain.with_suffix(".json.gz").read_bytes()))


def save(release, name, value):
    plain = FIXTURES / release / f"{name}.json"
    zipped = plain.with_suffix(".json.gz")
    plain.parent.mkdir(parents=True, exist_ok=True)
    plain.unlink(missing_ok=True)
    zipped.unlink(missing_ok=True)
    if len(text := json.dumps(value, ensure_ascii=False, indent=1).encode()) <= _PLAIN_AT_MOST:
        plain.write_bytes(text + b"\n")
    else:
        text = json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
        zipped.write_bytes(gzip.compress(text, mtime=0))


def changes(old, new, lists_may_grow=False, path=""):
    """Each way in which `new` has lost or altered a part of `old`. More keys are no change."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key in new:
                yield from changes(value, new[key], lists_may_grow, f"{path}/{key}")
            else:
                yield f"{path}/{key} is gone"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for at, (was, now) in enumerate(zip(old, new, strict=True)):
            yield from changes(was, now, lists_may_grow, f"{path}/{at}")
    elif isinstance(old, list) and isinstance(new, list) and lists_may_grow:
        later = iter(new)
        for at, was in enumerate(old):
            if all(any(changes(was, now, True)) for now in later):
                yield f"{path}/{at} is gone or out of order: {was!r:.300}"
                return
    elif isinstance(old, bool) != isinstance(new, bool) or not (
        old == new or _wider(old, new) or is_corrected(path, old, new)
    ):
        yield f"{path} was {old!r:.300}, and is {new!r:.300}"


def _wider(old, new):
    """A refusal that lists the games, or a game's options, may list new ones too."""
    was, now = (isinstance(text, str) and _CHOICES.fullmatch(text) for text in (old, new))
    return was and now and was[1] == now[1] and set(was[2].split(", ")) < set(now[2].split(", "))


def assert_kept(old, new, where="", lists_may_grow=False):
    __tracebackhide__ = True
    if found := list(changes(old, json.loads(json.dumps(new)), lists_may_grow)):
        raise AssertionError("\n".join([f"changed since the release: {where}", *found[:20]]))


def shape(value, path="$"):
    """Each path into some JSON, with and without its type, as the keys of a dict."""
    found = {path: True}
    if isinstance(value, dict):
        for key, inner in value.items():
            found |= shape(inner, f"{path}.{key}")
    elif isinstance(value, list | tuple):
        for inner in value:
            found |= shape(inner, f"{path}[]")
    elif value is not None:
        kind = "text" if isinstance(value, str) else "flag" if isinstance(value, bool) else "number"
        found[f"{path}: {kind}"] = True
    return found
