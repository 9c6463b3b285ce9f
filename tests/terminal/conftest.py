"""Run `koloda` in this process, with typed lines going in and text coming out."""

import io
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import koloda
from koloda.cli import run
from koloda.engine import compiler


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def lines(self):
        return [line.strip() for line in self.out.splitlines()]

    @property
    def save(self):
        """The file that the user was last told to resume."""
        return Path(self.out.rpartition("--resume ")[2].splitlines()[0].strip("'\""))

    @property
    def moves(self):
        return [(seat, str(move)) for seat, move in koloda.load(self.save).moves]

    @property
    def refusal(self):
        assert (self.code, self.out, self.err.count("\n")) == (2, "", 1), self
        return self.err.removeprefix("koloda: ").strip()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "FORCE_COLOR", "NO_COLOR", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "en_US.UTF-8")
    monkeypatch.setenv("KOLODA_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(compiler, "announce", compiler.announce)
    monkeypatch.setattr(compiler, "_announced", set(koloda.GAMES))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli(monkeypatch):
    def cli(command, *typed, encoding="utf-8", raw=b""):
        raw += "".join(f"{line}\n" for line in typed).encode(encoding)
        streams = [io.TextIOWrapper(io.BytesIO(data), encoding) for data in (raw, b"", b"")]
        with monkeypatch.context() as patch:
            for name, stream in zip(("stdin", "stdout", "stderr"), streams, strict=True):
                patch.setattr(sys, name, stream)
            code = run(command.split() if isinstance(command, str) else command)
        for stream in streams[1:]:
            stream.seek(0)
        return Ran(code, streams[1].read(), streams[2].read())

    return cli


@pytest.fixture
def position(home):
    """The command that plays on from a position, with people in the seats named."""

    def position(game, hands, names=("",), **given):
        table = koloda.setup(game, hands=hands, seed=1, **given)
        options = {name: value for name, value in table.options.items() if name != "cards"}
        bots = len(hands) - len(names)
        table.notes["terminal"] = {
            "names": [*names, *[""] * bots],
            "bots": [""] * len(names) + ["casual"] * bots,
            "series": koloda.Series(game, len(hands), seed=1, **options).to_dict(),
        }
        (home / "position.toml").write_text(table.record(), encoding="utf-8")
        return "play --resume position.toml"

    return position
