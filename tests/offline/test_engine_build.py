"""A build of the engine fails early and in plain words, or gives an engine that works."""

import ctypes
import gzip
import importlib.util
import io
import json
import shutil
import tarfile
from dataclasses import replace

import pytest

import koloda
from koloda.engine.dispatch import step
from koloda.engine.precompiled import symbol_of
from koloda.offline.building.engine import build_engine, cache, downloads, needs, node, sources
from koloda.offline.building.engine.tools import run


def unpacked(path):
    with tarfile.open(fileobj=io.BytesIO(gzip.decompress(path.read_bytes()))) as archive:
        return {member.name: archive.extractfile(member).read() for member in archive}


def refusal(action):
    with pytest.raises(koloda.KolodaError) as raised:
        action()
    assert raised.value.say("ru") != raised.value.say("en")
    return raised.value.say()


def test_a_second_build_does_no_work_and_gives_the_same_bytes(engine_folder, tmp_path):
    reported = []
    manifest = build_engine(tmp_path, reported.append)
    assert reported == []
    built = cache.read_files(tmp_path)
    assert built == cache.read_files(engine_folder)
    assert json.loads(built.pop("engine.json")) == manifest
    assert {name: len(data) for name, data in built.items()} == manifest["sizes"]


def test_a_first_game_is_under_eight_megabytes(engine_folder):
    manifest = json.loads((engine_folder / "engine.json").read_bytes())

    def sent(name):
        data = (engine_folder / name).read_bytes()
        return len(data if name.endswith(".pack") else gzip.compress(data))

    base = sum(map(sent, manifest["base"]))
    assert sum(manifest["sizes"][name] for name in manifest["base"]) < 8_000_000  # uncompressed
    for levels in manifest["games"].values():
        assert levels["casual"] == []
        assert base + sum(map(sent, levels["master"])) < 8_500_000  # with all of a game's nets


def test_only_what_plays_is_shipped_with_every_licence(engine_folder):
    shipped = unpacked(engine_folder / "koloda.pack")
    packages = {name.split("/koloda/")[1].split("/")[0] for name in shipped}
    assert {"engine", "table", "coach", "offline"} <= packages
    assert not packages & {"lab", "server", "terminal", "cli", "web"}
    assert not any(str(sources.PACKAGE).encode() in data for data in shipped.values())
    sections = (engine_folder / "NOTICES.txt").read_text(encoding="utf-8").split("-" * 80 + "\n\n")
    assert len(sections) == 2 + len(sources._PURE_LIBRARIES)
    assert all("opyright" in section for section in sections)


def test_a_missing_node_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "Install Node.js" in refusal(lambda: build_engine(tmp_path, print))


def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    assert '".[site]"' in refusal(lambda: build_engine(tmp_path, print))


def test_a_download_that_fails_or_differs_is_refused_and_not_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("KOLODA_CACHE_DIR", str(tmp_path))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setattr(downloads, "MSGSPEC", replace(downloads.MSGSPEC, version="0.0.0"))
    assert "Could not download msgspec" in refusal(lambda: downloads.msgspec_files(print))
    monkeypatch.setattr(downloads, "run", lambda *_, folder, **__: (folder / "x").write_text("?"))
    assert "checksum" in refusal(lambda: downloads.pyodide_files(print))
    assert cache.read_files(tmp_path) == {}


def test_a_damaged_cache_is_mended_and_an_unwritable_one_done_without(tmp_path, monkeypatch):
    made = []

    def step():
        return cache.cached("step", "key", lambda: made.append(1) or {"a/b": b"whole"})

    monkeypatch.setenv("KOLODA_CACHE_DIR", str(tmp_path))
    assert (step(), step(), len(made)) == ({"a/b": b"whole"}, {"a/b": b"whole"}, 1)
    (damaged,) = tmp_path.rglob("b")
    damaged.write_bytes(b"who")
    assert (step(), len(made)) == ({"a/b": b"whole"}, 2)
    monkeypatch.setenv("KOLODA_CACHE_DIR", str(damaged))
    assert (step(), len(made)) == ({"a/b": b"whole"}, 3)


def test_a_kernel_that_prepare_leaves_out_stops_the_build(engine_folder):
    modules = {}
    for name in ("rules.pack", "podkidnoy.pack"):
        modules |= unpacked(engine_folder / name)
    shipped = sources.koloda_sources()
    needs.check_kernels(shipped, modules)
    shipped["new.py"] = b"def rarely(world): pass\ndef ask(d): d.call(rarely, d.root)"
    assert "rarely" in refusal(lambda: needs.check_kernels(shipped, modules))


def test_a_record_with_another_layout_finds_no_kernel():
    def record(first):
        return type("State", (ctypes.Structure,), {"_fields_": [("a", first), ("b", first)]})

    kinds = (ctypes.c_int64, ctypes.c_int64, ctypes.c_int32)  # as a pointer would shrink
    one, same, other = (symbol_of(step, "nine", record(kind), int, int) for kind in kinds)
    assert one == same != other


def test_the_rehearsal_notices_a_part_that_is_not_listed(engine_folder, tmp_path):
    engine = shutil.copytree(engine_folder, tmp_path / "engine")
    manifest = json.loads((engine / "engine.json").read_bytes())
    manifest["games"]["nine"]["skilled"] = []
    (engine / "engine.json").write_text(json.dumps(manifest))
    rehearsal = node.COMPILER.with_name("rehearsal.py")
    assert "no kernel nine_try_by_casual" in refusal(lambda: node.run_script(engine, rehearsal))


LOADING = """
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { startEngine } from "./engine.mjs";

const seen = { asked: [] };
let spoil = (bytes) => bytes;
const source = {
  folder: pathToFileURL(join(process.argv[2], "/")),
  onProgress: (...bytes) => (seen.progress = bytes),
  async fetchFile(name) {
    seen.asked.push(name);
    const bytes = await readFile(join(process.argv[2], name));
    return new Response(name.endsWith(".pack") ? spoil(bytes) : bytes);
  },
};
const failure = (promise) => promise.then(() => "none", (error) => error.name);

const { validate } = WebAssembly;
WebAssembly.validate = () => false;
seen.old = await failure(startEngine(source));
WebAssembly.validate = validate;
const { load } = await startEngine(source);
seen.started = seen.progress;
spoil = (bytes) => bytes.subarray(0, 1000);
seen.cut = [await failure(load("nine", "master")), await failure(startEngine(source))];
spoil = (bytes) => bytes;
seen.asked = [];
await Promise.all([load("nine", "master"), load("nine", "expert"), load("akulina", "master")]);
await load("nine", "master");
console.log(JSON.stringify(seen));
"""


def test_loading_counts_bytes_names_its_failures_and_can_be_tried_again(engine_folder, tmp_path):
    shutil.copy(node.LOADER, tmp_path / "engine.mjs")
    (tmp_path / "loading.mjs").write_text(LOADING)
    command = (shutil.which("node"), tmp_path / "loading.mjs", engine_folder)
    seen = json.loads(run(*command, failure="building.node_failed"))
    manifest = json.loads((engine_folder / "engine.json").read_bytes())
    packs = sum(manifest["sizes"][name] for name in manifest["base"] if name.endswith(".pack"))
    assert seen["started"] == [packs, packs]
    assert (seen["old"], seen["cut"]) == ("UnsupportedBrowserError", ["DownloadError"] * 2)
    assert seen["asked"] == ["nine.pack"]
