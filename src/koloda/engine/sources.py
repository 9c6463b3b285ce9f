"""The source files that can reach a compiled kernel.

Numba notices a change only in the file of the function that is called. But its helpers are
compiled in too, and so are constants, which may have been worked out from anything imported.
"""

import hashlib
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import resolve_name
from pathlib import Path

# Parsing the files instead would add a tenth of a second to every start.
_FROM = re.compile(r"^[ \t]*from +([\w.]+) +import +(\([^)]*\)|.*)", re.M)
_IMPORT = re.compile(r"^[ \t]*import +(.*)", re.M)
_COMMENT = re.compile(r"#.*")


def sources_hash(modules: Iterable[str]) -> str:
    """Of these modules, and of all of Koloda's that they import, however indirectly."""
    digests: dict[str, bytes] = {}
    waiting = set(modules)
    while waiting:
        module = waiting.pop()
        digests[module], imported = _read(module)
        waiting |= imported - digests.keys()
    return hashlib.sha256(b"".join(sorted(digests.values()))).hexdigest()[:16]


@cache
def _read(module: str) -> tuple[bytes, frozenset[str]]:
    """A module's digest and its imports; nothing, for a name that is not a module's."""
    path, folders = _find(module)
    if path is None or not path.is_file():
        return b"", frozenset()
    source = path.read_bytes()
    package = module if folders else module.rpartition(".")[0]
    names = _imports(_COMMENT.sub("", source.decode(errors="replace")), package)
    imported = frozenset(name for name in names if name.partition(".")[0] == "koloda")
    return hashlib.sha256(module.encode() + source).digest(), imported


def _imports(source: str, package: str) -> Iterator[str]:
    for origin, names in _FROM.findall(source):
        if package or not origin.startswith("."):
            yield (origin := resolve_name(origin, package))
            yield from (f"{origin}.{name}" for name in _names(names))  # each may be a module
    for names in _IMPORT.findall(source):
        yield from _names(names)


def _names(listed: str) -> list[str]:
    return [name.split()[0] for name in listed.strip("()").split(",") if name.strip()]


@cache
def _find(module: str) -> tuple[Path | None, list[str]]:
    """Its file and, for a package, its folders. Nothing is imported."""
    if loaded := sys.modules.get(module):
        file, folders = getattr(loaded, "__file__", None), vars(loaded).get("__path__")
    else:
        parent = module.rpartition(".")[0]
        spec = PathFinder.find_spec(module, _find(parent)[1]) if parent else None
        file, folders = (spec.origin, spec.submodule_search_locations) if spec else (None, None)
    return Path(file) if file else None, list(folders or ())
