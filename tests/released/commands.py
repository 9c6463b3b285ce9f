"""The command line: its commands, flags, variables, exit codes and JSON."""

import contextlib
import io
import json
import os
import re
import subprocess
import sys
from unittest import mock

import koloda

from .pins import shape

ENDING = 'game = "durak"\nhands = ["QS 7H", "JS 8H"]\ntrump = "S"\nleader = 0\nmoves = "7H"\n'
BAD_VARIABLES = {
    "KOLODA_PORT": "99999",
    "KOLODA_KEEP_DAYS": "-1",
    "KOLODA_KEEP_RECORDS_DAYS": "-2",
    "KOLODA_PROXY": "no proxy",
    "KOLODA_PREFIX": "no prefix",
    "KOLODA_LIMITS": "tables=many",
    "KOLODA_MONITOR": "no monitor",
    "KOLODA_LOG": "loud",
}


def koloda_command(*arguments, typed="", **variables):
    """Its exit code, and all that it printed."""
    from koloda.cli import main

    printed = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="\n")
    with (
        mock.patch.object(sys, "argv", ["koloda", *map(str, arguments), "--lang", "en"]),
        mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8")),
        mock.patch.dict(os.environ, {"COLUMNS": "100"} | variables),
        contextlib.redirect_stdout(printed),
        contextlib.redirect_stderr(printed),
    ):
        try:
            main()
        except SystemExit as end:
            code = end.code
    printed.seek(0)
    return code, printed.read()


def _terms(*command):
    """What its help lists: commands, arguments, flags with their values, and variables."""
    code, page = koloda_command(*command, "--help")
    assert code == 0, page
    found = {"arguments": re.findall(r"\[?\b[A-Z]{2,}\b\]?", page.split("\n")[0])}
    for term, text in re.findall(r"^  (?!koloda\b)(\S.*?)(?:  +(.*))?$", page, re.M):
        if term.startswith("KOLODA_"):
            found[term] = text
        elif term.startswith("-"):
            words = term.replace(", ", " ").split()
            values = [word for word in words if not word.startswith("-")]
            choices = values[0].split("|") if values and "|" in values[0] else []
            takes = {"takes a value": bool(values), "choices": choices}
            found |= dict.fromkeys((word for word in words if word.startswith("-")), takes)
        elif not command:
            found[term] = "command"
    return found


def flags():
    found = {"koloda": _terms()}
    for command in [term for term, kind in found["koloda"].items() if kind == "command"]:
        found[command] = _terms(command)
        if "--transfer" in found[command]:  # house rules of one name differ between games
            found |= {f"{command} {game}": _terms(command, game) for game in koloda.GAMES}
    command = [sys.executable, "-m", "koloda.coach.puzzles", "--help"]
    usage = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    found["koloda.coach.puzzles"] = dict.fromkeys(re.findall(r"--\w+|total", usage), True)
    return found


def answers(folder):
    record = folder / "ending.toml"
    record.write_text(ENDING, encoding="utf-8")
    lines = {
        "rules": ["durak"],
        "replay": [record],
        "review": [record],
        "solve": [record],
        "simulate": ["durak", "--games", 50, "--seed", 1, "--workers", 1, "--transfer"],
        "arena": ["durak", "casual", "random", "--deals", 2, "--seed", 1, "--workers", 1],
    }
    found = {}
    for command, arguments in lines.items():
        code, printed = koloda_command(command, *arguments, "--json")
        assert code == 0, printed
        found[command] = shape(json.JSONDecoder().raw_decode(printed, printed.index("{"))[0])
    found["exit codes"] = {
        " ".join(line): koloda_command(*line)[0]
        for line in (["--version"], ["nonsense"], ["rules", "poker"], ["rules", "--nonsense"])
    }
    # No server can start on such a database, even if a variable is not read.
    serve = ["serve", "--db", record]
    for name, value in BAD_VARIABLES.items():
        port = [] if name == "KOLODA_PORT" else ["--port", 0]
        found[name] = koloda_command(*serve, *port, **{name: value})
    for line in (["serve", "--port", 0], ["backup", folder / "copy.db"]):
        code, printed = koloda_command(*line, KOLODA_DB=str(record))
        found[f"KOLODA_DB in {line[0]}"] = [code, record.name in printed]
    return found
