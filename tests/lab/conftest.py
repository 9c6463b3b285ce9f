import sys

import pytest

import koloda
from koloda.cli import run
from koloda.engine import compiler


@pytest.fixture
def command(tmp_path, monkeypatch, capfd):
    """Run `koloda` in an empty folder, and give its exit code and both of its streams."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(compiler, "announce", compiler.announce)
    monkeypatch.setattr(compiler, "_announced", set(koloda.GAMES))

    def command(words):
        name, *rest = words.split()
        return run([name, "--lang", "en", "--seed", "1", *rest]), *capfd.readouterr()

    return command
