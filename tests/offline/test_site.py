"""The site's folder, the command that builds it, and the server that serves it."""

import json
import re
import shutil
import struct
from hashlib import sha256

import httpx
import pytest
from serving import Server

from koloda.cli import run
from koloda.errors import KolodaError
from koloda.locales import LANGUAGES, catalogue
from koloda.offline.building import page
from koloda.offline.building import site as building

NEVER_SHOWN = ("web.me.name_locked", "web.public.help")  # without a server


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def listing(folder):
    return json.loads((folder / "site.json").read_bytes())


@pytest.fixture
def small_engine(monkeypatch):
    monkeypatch.setattr(building, "build_engine", lambda to, _: (to / "a.pack").write_bytes(b"a"))


@pytest.fixture
def small_site(small_engine, tmp_path):
    building.build_site(tmp_path / "site")
    return tmp_path / "site"


def test_every_file_is_listed_with_its_hash_and_every_icon_has_its_size(small_site):
    build = small_site / listing(small_site)["build"]
    found = {path.relative_to(build).as_posix(): data for path, data in contents(build).items()}
    hashes = {name: sha256(data).hexdigest() for name, data in found.items() if data}
    del hashes["site.json"]
    assert {name: entry["hash"] for name, entry in listing(small_site)["files"].items()} == hashes

    index = (small_site / "index.html").read_text(encoding="utf-8")
    links = re.findall(r'(?:href|src)="([^"]*)"', index)
    assert links and [link for link in links if not (small_site / link).is_file()] == []
    icons = json.loads((small_site / "manifest.webmanifest").read_bytes())["icons"]
    assert {icon["purpose"] for icon in icons} == {"any", "maskable"}
    for icon in icons:
        size = struct.unpack(">II", (small_site / icon["src"]).read_bytes()[16:24])
        assert icon["sizes"] == "{}x{}".format(*size)


def test_nothing_that_the_site_says_takes_a_server_for_granted(small_site):
    for lang, word in zip(LANGUAGES, ("server", "сервер"), strict=True):
        said = {}
        for path in small_site.glob(f"*/api/strings*.{lang}.json"):
            said |= json.loads(path.read_bytes())
        untrue = [key for key, text in said.items() if word in str(text).lower()]
        assert [key for key in untrue if "offline" not in key and key not in NEVER_SHOWN] == []
    replaced = [key.partition("offline.instead.")[2] for key in catalogue("en")]
    assert [key for key in replaced if key and key not in said] == []


def test_the_page_reaches_a_server_only_through_its_host():
    direct = r"(?<![.\w])(?<!async )fetch\((?!\))|new WebSocket|EventSource|XMLHttpRequest"
    scripts = {path.relative_to(page.WEB).as_posix() for path in page.WEB.rglob("*.js")}
    users = {name for name in scripts if re.search(direct, page.read(name))}
    # The registry fetches only the page's own files.
    assert {name for name in users if "offline/" not in name} == {
        "net/host.js",
        "games/registry.js",
    }


def test_a_rebuild_keeps_the_last_build_and_the_owners_files(small_site, capsys):
    (small_site / "CNAME").write_text("cards.example.org")
    first, before = listing(small_site)["build"], contents(small_site)
    assert run(["site", str(small_site), "--lang", "en"]) == 0
    assert contents(small_site) == before
    said = capsys.readouterr()
    assert first[:7] in said.out and "Writing the site" in said.err

    second = building.build_site(small_site, "https://a.example/?x=1&y=2").build
    assert (
        b'data-server="https://a.example/?x=1&amp;y=2"' in (small_site / "index.html").read_bytes()
    )
    third = building.build_site(small_site, "http://b.example:8036").build
    assert {path.parent.name for path in small_site.glob("*/site.json")} == {second, third}
    assert (small_site / "CNAME").exists() and listing(small_site)["build"] == third


@pytest.mark.parametrize("failure", [KolodaError("site.error.icons"), KeyboardInterrupt()])
def test_a_failed_build_leaves_things_as_they_were(small_site, monkeypatch, failure):
    def fail(folder, report):
        (folder / "half.pack").write_bytes(b"a")
        raise failure

    before = contents(small_site.parent)
    monkeypatch.setattr(building, "build_engine", fail)
    for folder in (small_site, small_site.with_name("new")):
        assert run(["site", str(folder), "--server", "https://cards.example.org"]) in (2, 130)
    assert contents(small_site.parent) == before


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["site", "papers"], "is not a Koloda site"),
        (["site", "papers/site.json"], "is a file"),
        (["site", "new", "--server", "cards.example.org"], "--server must be"),
        (["site", "new", "--server", "javascript:alert(1)"], "--server must be"),
        (["site", "new", "--server", "https://a:b@cards.example.org"], "--server must be"),
        (["serve", "--site", "papers"], "there is no site in papers"),
    ],
)
def test_a_wrong_folder_or_address_is_refused(arguments, why, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "papers").mkdir()
    (tmp_path / "papers" / "site.json").write_text('{"build": "mine"}')
    before = contents(tmp_path)
    assert run([*arguments, "--lang", "en"]) == 2
    assert why in capsys.readouterr().err
    assert contents(tmp_path) == before


def test_a_server_serves_the_site_as_it_is_rebuilt_and_nothing_else_in_its_folder(small_site):
    (small_site / "notes.txt").write_text("private")
    shutil.copy(small_site / "notes.txt", small_site.parent)
    arguments = "--site", str(small_site), "--prefix", "/cards"
    with (
        Server(small_site.parent / "server", *arguments, lazy=True) as server,
        httpx.Client(base_url=f"{server.url}/cards/", trust_env=False) as client,
    ):
        assert "standby.js" in client.get("").text
        assert client.get("offline", follow_redirects=True).url.path == "/cards/offline/"
        for icon in client.get("manifest.webmanifest").json()["icons"]:
            assert client.get(icon["src"]).headers["content-type"] == "image/png"
        build = building.build_site(small_site, "https://cards.example.org").build
        served = client.get("offline/site.json").json()
        assert served["build"] == build and build in client.get("offline/").text
        for name, entry in served["files"].items():
            assert (
                sha256(client.get(f"offline/{build}/{name}").content).hexdigest() == entry["hash"]
            )
        ranged = client.get(f"offline/{build}/index.page", headers={"range": "bytes=10-"})
        assert ranged.status_code == 206
        for path in ("notes.txt", "icons/%2e%2e/notes.txt", f"{build}/..%2f..%2fnotes.txt", build):
            assert client.get(f"offline/{path}").status_code == 404
