"""What is not Koloda's own. npm and pip fetch it, so that the host's mirrors and proxies apply."""

import base64
import hashlib
import importlib.util
import io
import sys
import tarfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from koloda.errors import KolodaError
from koloda.locales import Phrase
from koloda.offline.building.engine.cache import Files, cached, digest, work_folder
from koloda.offline.building.engine.tools import program, run

Report = Callable[[Phrase], None]


@dataclass(frozen=True)
class Pin:
    name: str
    version: str
    integrity: str  # as npm writes it

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


# These four go together: a new Pyodide can mean a new Python and platform, and so a new wheel.
PYTHON, _PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
PYODIDE = Pin(
    "pyodide",
    "314.0.8",
    "sha512-74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
)
MSGSPEC = Pin("msgspec", "0.23.0", "sha256-GDb1Cth+fFZgC2SKG3XDu8zmKDXLH0iUNfxf7o0GiDE=")


def _fetch(pin: Pin, download: Callable[[Path], object], report: Report) -> bytes:
    def fetch() -> Files:
        report(Phrase("building.downloading", package=pin))
        with work_folder() as folder:
            download(folder)
            data = b"".join(path.read_bytes() for path in folder.iterdir() if path.is_file())
        method, _, expected = pin.integrity.partition("-")
        if hashlib.new(method, data).digest() != base64.b64decode(expected):
            raise KolodaError("building.wrong_hash", package=pin)
        return {"archive": data}

    return cached(pin.name, digest(pin.integrity), fetch)["archive"]


def pyodide_files(report: Report) -> Files:
    def download(folder: Path) -> None:
        command = (program("npm"), "pack", "--ignore-scripts", f"pyodide@{PYODIDE.version}")
        run(*command, folder=folder, failure="building.download_failed", package=PYODIDE)

    with tarfile.open(fileobj=io.BytesIO(_fetch(PYODIDE, download, report))) as archive:
        opened = ((member.name, archive.extractfile(member)) for member in archive)
        return {name.removeprefix("package/"): file.read() for name, file in opened if file}


def msgspec_files(report: Report) -> Files:
    def download(folder: Path) -> None:
        if not importlib.util.find_spec("pip"):
            raise KolodaError("building.no_extra")  # the extra brings pip too
        run(
            *(sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"),
            *("--python-version", PYTHON, "--platform", _PLATFORM, "--dest", folder),
            *("--disable-pip-version-check", f"msgspec=={MSGSPEC.version}"),
            failure="building.download_failed",
            package=MSGSPEC,
        )

    return unzip(_fetch(MSGSPEC, download, report))


def unzip(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
