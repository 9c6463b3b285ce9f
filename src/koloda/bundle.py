"""The page's scripts and styles as few files, joined as they are asked for. There is no build step.

`main.js` comes with all that it imports. Any other module takes those from it, so each runs once.
Only the forms that the page uses are understood, and any other is refused: named imports, and
exports that are never assigned to again.
"""

import json
import posixpath
import re
from collections.abc import Callable
from functools import partial

ENTRY = "main.js"
Read = Callable[[str], str]  # a file's text, by its path in the page's folder
# Not `mimetypes`: on Windows it asks the registry, which often calls a script text/plain.
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".wasm": "application/wasm",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".ico": "image/x-icon",
    ".woff2": "font/woff2",
}

_IMPORT = re.compile(r'^import (?:\{([^}]*)\} from )?"(\.[^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function\*?|async function\*?) (\w+))", re.MULTILINE)
_OTHER = re.compile(r"^(?:import|export|await)\b.*", re.MULTILINE)
_LATE_IMPORT = re.compile(r"\bimport\(")
_STYLES = re.compile(r'^@import "([^"]+)";', re.MULTILINE)


def styles(path: str, read: Read) -> str:
    return _STYLES.sub(lambda found: styles(_beside(path, found[1]), read), read(path))


def script(path: str, read: Read) -> str:
    joined = _imported(ENTRY, read, {})
    if path == ENTRY:
        return _together(joined)
    entry = posixpath.relpath(ENTRY, posixpath.dirname(path) or ".")
    head = f'import {{ modules }} from "./{entry}";'
    if path in joined:
        names = ", ".join(name for _, name in _EXPORT.findall(joined[path]))
        return f"{head}\nexport const {{ {names} }} = modules[{json.dumps(path)}];\n"
    return head + _IMPORT.sub(partial(_taken, path, joined), read(path))


def alone(path: str, read: Read) -> str:
    """A worker's script, with all that it imports. It goes at the top of the page's folder."""
    return _together(_imported(path, read, {}))


def _together(joined: dict[str, str]) -> str:
    return "export const modules = {};\n" + "".join(map(_enclosed, joined, joined.values()))


def _imported(path: str, read: Read, found: dict[str, str]) -> dict[str, str]:
    """Each module's text, after those that it imports. The linter forbids circles."""
    if path not in found:
        text = read(path)
        for _, other in _IMPORT.findall(text):
            _imported(_beside(path, other), read, found)
        found[path] = text
    return found


def _enclosed(path: str, text: str) -> str:
    names = ", ".join(name for _, name in _EXPORT.findall(text))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(partial(_taken, path, None), text))
    if other := _OTHER.search(body):
        raise ValueError(f"{path} cannot be joined to {ENTRY}: {other[0]}")
    body = _LATE_IMPORT.sub("$import(", body.replace("import.meta.url", "$url"))
    return (
        f"modules[{json.dumps(path)}] = (($url) => {{\n"
        "const $import = (path) => import(new URL(path, $url));\n"
        f"{body}return {{ {names} }};\n}})(new URL({json.dumps(path)}, import.meta.url));\n"
    )


def _taken(path: str, joined: dict[str, str] | None, found: re.Match[str]) -> str:
    """An import of a joined module, as a look-up."""
    other = _beside(path, found[2])
    if joined is not None and other not in joined:
        return found[0]
    return f"const {{{(found[1] or '').replace(' as ', ': ')}}} = modules[{json.dumps(other)}];\n"


def _beside(path: str, other: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), other))
