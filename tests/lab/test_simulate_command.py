"""`koloda simulate`: its tables, sweeps, files and refusals."""

import csv
import importlib.util
import json
import runpy
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

import koloda
from koloda.lab import sweeps
from koloda.lab.stats import Lengths
from koloda.terminal.console import progress
from koloda.terminal.reports.histograms import bins_for
from koloda.terminal.reports.plots import plot


def test_the_table_has_intervals_and_the_histogram_has_every_game(command):
    stats = koloda.simulate("durak", 2_000, seed=1)
    _, out, _ = command("simulate durak --games 2000")
    rows = [line.split() for line in out.splitlines()]
    assert ["1", "random", "48.90%", "±2.19", "50.90%", "±2.19", "dealer"] in rows
    assert ["Draws", "0.20%", "±0.33"] in rows
    assert ["median", str(stats.lengths.quantile(0.5))] in rows
    bars = {
        row[0]: float(row[1].strip("<%"))
        for row in rows[rows.index(["Bouts", "a", "game"]) :]
        if len(row) > 1 and row[0][0].isdigit() and row[1].endswith("%")
    }
    assert sum(bars.values()) == pytest.approx(100, abs=0.5)
    assert bars["25–29"] == pytest.approx(
        sum(stats.lengths.counts[n] for n in range(25, 30)) / 20, abs=0.06
    )


def test_bins_are_round_and_the_last_takes_the_long_tail():
    lengths = Lengths({3: 500, 17: 499, 900: 1})
    bins = bins_for([lengths, Lengths()], most=6)
    assert list(map(bins.label, bins.starts)) == ["0–4", "5–9", "10–14", "15–19", "20+"]
    assert bins.shares(lengths) == [0.5, 0, 0, 0.499, 0.001]
    assert bins_for([Lengths()], most=6) is None


def test_a_sweep_is_each_combination_under_one_seed_less_the_tables_that_cannot_be(command):
    code, out, err = command(
        "simulate durak --games 200 --json --sweep teams --sweep players=3,4 --transfer"
    )
    report = json.loads(out)
    tables = [(False, 3), (False, 4), (True, 4)]
    runs = [
        koloda.simulate("durak", 200, n, seed=1, teams=teams, transfer=True) for teams, n in tables
    ]
    assert [run | {"seconds": 0} for run in report["runs"]] == [
        run.to_dict() | {"seconds": 0} for run in runs
    ]
    assert (code, report["swept"], report["finished"]) == (0, ["teams", "players"], True)
    assert [left["values"] for left in report["left_out"]] == [{"teams": True, "players": 3}]
    assert err.startswith("Left out teams=true, players=3: ")


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("game", koloda.GAMES)
def test_every_option_can_be_swept(command, game, lang):
    for option in koloda.rules(game).options:
        sweep = f"--sweep {option.name}" + (f" --{option.needs}" if option.needs else "")
        code, out, err = command(f"simulate {game} --games 2 {sweep} --lang {lang}")
        assert (code, err) == (0, "")
        assert all(
            option.describe(value, lang) in out for value in option.values if value != "auto"
        )


@pytest.mark.parametrize("by", ["seat", "trumps", "length"])
def test_csv_has_a_row_for_each_run_and_each_part_of_it(command, by):
    _, out, _ = command(f"simulate durak --games 300 --sweep transfer --csv --by {by}")
    rows = [row for row in csv.DictReader(out.splitlines()) if row["transfer"] == "true"]
    stats = koloda.simulate("durak", 300, seed=1, transfer=True)
    if by == "length":
        assert {int(row["rounds"]): int(row["games"]) for row in rows} == stats.lengths.counts
    else:
        parts = stats.by_seat if by == "seat" else stats.by_trumps
        assert [(int(row[by]), int(row["losses"]), float(row["losses_low"])) for row in rows] == [
            (at, part.losses, pytest.approx(part.share("losses").low, abs=1e-8))
            for at, part in enumerate(parts)
        ]


def test_a_plot_draws_the_figures_and_is_saved_beside_the_report(command):
    found = sweeps.sweep("durak", "transfer", 500, seed=1)
    seats, trumps, lengths = plot(found, ["seat", "trumps", "length"], "ru").axes
    first = found.runs[0]
    assert list(seats.lines[0].get_ydata()) == [lost / 500 for lost in first.losses]
    assert trumps.lines[0].get_ydata()[1] == first.by_trumps[1].share("losses").value
    assert lengths.patches[0].get_data().values.sum() == pytest.approx(1, abs=0.01)
    code, out, _ = command("simulate war --cards 24 --games 9 --sweep pickup --plot a.PNG --json")
    assert (code, len(json.loads(out)["runs"])) == (0, 3)
    assert Path("a.PNG").read_bytes().startswith(b"\x89PNG")


def test_a_run_in_which_every_game_stalls_is_still_reported(command):
    table = {"cards": 24, "pickup": "as_played"}
    seed = next(s for s in range(99) if koloda.simulate("war", 1, seed=s, **table).stalled)
    words = f"simulate war --cards 24 --games 1 --seed {seed}"
    for more in ("--pickup as-played --plot a.svg", "--sweep pickup", "--pickup as-played --csv"):
        code, out, _ = command(f"{words} {more}")
        assert (code, "100.00%" in out or "1.00000000" in out) == (0, True)


@pytest.mark.parametrize("sweep", ["", "--sweep opens"])
def test_ctrl_c_reports_what_was_finished(command, monkeypatch, sweep):
    def interrupt(done, total):
        if done > total * 0.6:
            raise KeyboardInterrupt

    monkeypatch.setattr(progress, "progress_bar", lambda _: nullcontext(interrupt))
    code, out, _ = command(f"simulate nine --games 20000 --json {sweep}")
    report = json.loads(out)
    *whole, part = report.get("runs", [report])
    assert (code, report["finished"], part["finished"]) == (130, False, False)
    assert [run["games"] for run in whole] == [20_000] * bool(sweep)
    assert 0 < part["games"] < 20_000
    assert "Stopped early" in command(f"simulate nine --games 20000 {sweep}")[1]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("durak --sweep tranfser", "has no option 'tranfser'. Did you mean transfer?"),
        ("durak --sweep cards=36,37", "cards cannot be 37"),
        ("durak --sweep players=2,x", "2 to 6 players, not 'x'"),
        ("durak --sweep players=", "there are no values of players"),
        ("durak --sweep transfer --no-transfer", "transfer is given twice"),
        ("durak --sweep throw-in --sweep throw_in", "throw_in is given twice"),
        ("durak --sweep bots --bots casual", "bots is given twice"),
        ("durak --sweep players=2,3 --teams", "teams"),
        ("durak --csv --json", "not both"),
        ("durak --by trump", "Did you mean trumps?"),
        ("nine --by trumps", "Nine has no trumps"),
        ("durak --plot a.txt", "must end in one of .png, .svg, .pdf"),
        ("durak --plot nowhere/a.png", "a folder that exists"),
    ],
)
def test_bad_usage_is_refused_before_any_game_is_played(command, words, reason):
    code, out, err = command(f"simulate {words} --games 1000000000000")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert reason in err


@pytest.mark.parametrize(
    ("library", "ours", "extra"),
    [
        ("matplotlib", "koloda.terminal.reports.plots", "plot"),
        ("gymnasium", "koloda.lab.pettingzoo", "pettingzoo"),
        ("pyspiel", "koloda.lab.openspiel.games", "openspiel"),
    ],
)
def test_a_missing_extra_is_an_import_error_that_says_how_to_install_it(
    monkeypatch, library, ours, extra
):
    source = importlib.util.find_spec(ours).origin
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(ImportError, match=rf'needs {library}.*pip install "\.\[{extra}\]"$'):
        runpy.run_path(source)


def test_dask_without_its_extra_is_one_line(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    code, _, err = command("simulate nine --dask unused")
    assert (code, err.count("\n"), err.endswith('pip install ".[dask]"\n')) == (2, 1, True)
