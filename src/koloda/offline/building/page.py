"""The page as files: its scripts and styles, and the server's answers that never change."""

import json
import posixpath
import re
from collections.abc import Callable, Iterator
from html import escape
from pathlib import Path

import koloda
from koloda import bundle, catalogue, rulebook
from koloda.locales import LANGUAGES, say
from koloda.offline.building import icons
from koloda.offline.building.folder import MANIFEST
from koloda.table.protocol import codec

WEB = Path(koloda.__file__).parent / "web"

_STYLES = "styles/index.css"
_WORKER = "offline/worker.js"
_NOT_THE_PAGES = "offline/"  # what the page needs from there is joined to its script
_INSTEAD = "offline.instead."  # before the key of a phrase that is not true without a server
_LATE_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)')
_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'"
)
_GROUND = "#0d3b2a"


def read(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")


def files() -> dict[str, bytes]:
    texts = dict(_scripts()) | dict(_styles()) | {"icon.svg": read("art/icon.svg")}
    texts |= {"worker.js": bundle.alone(_WORKER, read), "check.js": read("offline/check.js")}
    answers = {f"api/{name}.json": codec.encode(answer) for name, answer in _answers()}
    return {name: text.encode() for name, text in texts.items()} | answers


def _names(suffix: str) -> list[str]:
    names = (path.relative_to(WEB).as_posix() for path in WEB.rglob(f"*{suffix}"))
    return sorted(name for name in names if not name.startswith(_NOT_THE_PAGES))


def _scripts() -> Iterator[tuple[str, str]]:
    def source(name: str) -> str:
        return ('import "./offline/page.js";\n' if name == bundle.ENTRY else "") + read(name)

    joined: set[str] = set()
    yield bundle.ENTRY, bundle.script(bundle.ENTRY, _noting(source, joined))
    fetched = {
        posixpath.normpath(posixpath.join(posixpath.dirname(name), other))
        for name in {*_names(".js"), *joined}
        for other in _LATE_IMPORT.findall(read(name))
    }
    for name in _names(".js"):
        if name not in joined or name in fetched or name.startswith("games/"):
            yield name, bundle.script(name, source)


def _styles() -> Iterator[tuple[str, str]]:
    joined: set[str] = set()
    yield _STYLES, bundle.styles(_STYLES, _noting(read, joined)) + read("offline/offline.css")
    for name in _names(".css"):
        if name not in joined:
            yield name, bundle.styles(name, read)


def _noting(source: bundle.Read, names: set[str]) -> Callable[[str], str]:
    def noted(name: str) -> str:
        names.add(name)
        return source(name)

    return noted


def _answers() -> Iterator[tuple[str, object]]:
    for lang in LANGUAGES:
        own = catalogue.strings(lang, "offline")
        instead = {k.removeprefix(_INSTEAD): own.pop(k) for k in [*own] if k.startswith(_INSTEAD)}
        yield f"catalogue.{lang}", catalogue.catalogue(lang)
        for part in (None, *sorted(catalogue.parts() - {"offline"})):
            phrases = catalogue.strings(lang, part) | ({} if part else own)
            name = f"strings.{part}.{lang}" if part else f"strings.{lang}"
            yield name, {key: instead.get(key, phrase) for key, phrase in phrases.items()}
        for game in koloda.GAMES:
            yield f"rules/{game}.{lang}", rulebook.page(game, lang)


def manifest() -> bytes:
    """It has no `id`, which would be the same for two sites on one host."""
    names = {"ru": say("web.title", "ru")}
    fields = {
        "name": "Koloda",
        "short_name": "Koloda",
        "description": say("offline.description"),
        "name_localized": names,
        "short_name_localized": names,
        "description_localized": {"ru": say("offline.description", "ru")},
        "lang": "en",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": _GROUND,
        "theme_color": _GROUND,
        "categories": ["games"],
        "icons": icons.listed(),
    }
    return json.dumps(fields, ensure_ascii=False, indent=2).encode()


def index(build: str, server: str | None) -> bytes:
    """The server's own page, with other files in its head."""
    early = "".join(
        f'    <link rel="modulepreload" href="{build}/{name}">\n'
        for name in _names(".js")
        if re.fullmatch(r"games/\w+/index\.js", name)
    )
    head = (
        f'<link rel="modulepreload" href="{build}/{bundle.ENTRY}" id="script">\n{early}'
        f'    <link rel="manifest" href="{MANIFEST}">\n'
        f'    <link rel="apple-touch-icon" href="{icons.TOUCH_ICON}">\n'
        f'    <script defer src="{build}/check.js"></script>'
    )
    complaints = "".join(
        f'  <div id="{kind}-{lang}" lang="{lang}" hidden><div class="message-page">'
        f"<h1>{escape(say(f'offline.{kind}', lang))}</h1>"
        f"<p>{escape(say(f'offline.{kind}.help', lang))}</p></div></div>\n    "
        for kind in ("old", "unloaded")
        for lang in LANGUAGES
    )
    policy = f'\n    <meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    text = read("index.html")
    for pattern, new in {
        r"(?<=<html )": f'data-server="{escape(server)}" ' if server else "",
        r'(?<=<meta charset="utf-8">)': policy,
        r'(?<=name="description" content=")[^"]*': escape(say("offline.description")),
        r"art/icon\.svg": f"{build}/icon.svg",
        rf"app/{_STYLES}": f"{build}/{_STYLES}",
        r'<script type="module" src="app/main\.js"></script>': head,
        r"(?=</main>)": complaints,
    }.items():
        before, after = re.split(pattern, text)
        text = before + new + after
    return text.encode()


def service_worker(build: str) -> bytes:
    return read("offline/service-worker.js").replace('"{build}"', f'"{build}"').encode()
