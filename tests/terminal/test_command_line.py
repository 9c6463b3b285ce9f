import json
import re
import subprocess
import sys
from pathlib import Path
from string import Formatter

import pytest

import koloda
from koloda import rulebook
from koloda.cli import COMMANDS, serve
from koloda.cli.common import system_language
from koloda.terminal.render.house_rules import choosable, flag_of
from koloda.terminal.render.rule_page import markdown

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("paly", "There is no command 'paly'. Did you mean play?"),
        ("durak", "There is no command 'durak'. Did you mean koloda play podkidnoy?"),
        ("play duark", "There is no game 'duark'. Did you mean durak?"),
        ("play durak --tranfser", "There is no option '--tranfser'. Did you mean --transfer?"),
        ("play durak --zzz", "There is no option '--zzz'. See “koloda play --help”."),
        ("play nine --teams", "Nine has no house rule --teams. It has: --cards, --opens, --ends."),
        ("play durak --cards 40", "--cards cannot be '40'. Choose from: 36, 24, 52."),
        ("play durak --cards --teams", "--cards needs a value"),
        ("play durak --players 9", "Podkidnoy Durak is for 2 to 6 players, not 9"),
        ("play durak --players two", "--players must be a whole number"),
        ("play durak --players", "--players needs a value"),
        ("play durak --players 2 --humans 3", "--humans must be a whole number from 0 to 2, not 3"),
        ("play durak --names Masha,masha", "two players are called 'masha'"),
        ("play durak --bots causal", "There is no bot 'causal'. Did you mean casual?"),
        ("play durak nine", "did not expect 'nine'"),
        ("play game.toml", "to go on with a saved game, put --resume before its file"),
        ("play --lang de", "--lang cannot be 'de'. Choose from: en, ru."),
        ("rules nine --json=1", "--json takes no value"),
        ("simulate", "GAME is missing; see “koloda simulate --help”"),
        ("simulate --lang ru", "не указан GAME; справка: «koloda simulate --help»"),
        ("--lang=ru play durak --players", "после --players нужно значение"),
    ],
)
def test_bad_usage_exits_with_two_and_one_clear_line(cli, command, reason):
    assert cli(command).refusal == reason


@pytest.mark.parametrize(
    ("environ", "lang"),
    [
        ({"LANG": "ru_RU.UTF-8"}, "ru"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB", "LC_MESSAGES": "ru_UA", "LC_ALL": ""}, "ru"),
        ({"LANG": "de_DE", "LANGUAGE": "uk:ru:en"}, "ru"),
        ({"LANG": "rw_RW"}, "en"),
    ],
)
def test_the_language_follows_the_locale(environ, lang):
    assert system_language(environ) == lang


def test_a_console_with_no_cyrillic_gets_english_unless_russian_is_asked_for(cli, monkeypatch):
    monkeypatch.setenv("LANG", "ru_RU")
    assert "Девятка" in cli("rules nine", encoding="cp866").lines[0]
    assert "Nine" in cli("rules nine", encoding="cp437").lines[0]
    assert "Devyatka" in cli("rules nine --lang ru", encoding="ascii").lines[0]


def test_help_imports_nothing_heavy():
    script = (
        "import sys; from koloda.cli import run; run(['--help']); run(['play', '--help']);"
        "print({'numba', 'numpy', 'fastapi', 'rich', 'websockets'} & set(sys.modules))"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert ran.stdout.splitlines()[-1] == b"set()"


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_every_command_has_help_in_both_languages(cli, command):
    english, russian = cli(f"{command} --help"), cli(f"{command} -h --lang ru")
    assert english.out.startswith(f"Usage: koloda {command}")
    assert russian.out.startswith(f"Запуск: koloda {command}")
    assert "cli." not in english.out + russian.out


@pytest.mark.parametrize("game", koloda.GAMES)
def test_help_lists_the_house_rules_of_the_game_named(cli, game):
    listed = cli(f"play {game} --help").out.partition("House rules of")[2].partition("Examples")[0]
    assert re.findall(r"^  (--[a-z-]+)", listed.replace("--no-", "--"), re.M) == [
        flag_of(option.name) for option in choosable(koloda.rules(game))
    ]


def test_version_is_the_packages(cli):
    assert cli("--version") == (0, f"koloda {koloda.__version__}\n", "")


def test_koloda_alone_serves_and_opens_the_browser(cli, monkeypatch):
    calls = []

    def command(open: bool = False, lang: str = ""):
        calls.append((open, lang))

    monkeypatch.setattr(serve, "command", command)
    assert cli("--lang ru").code == 0
    assert calls == [(True, "ru")]


def test_the_first_compile_says_so_on_standard_error_in_the_users_language(cli, monkeypatch):
    def prepare(game, level):
        koloda.engine.compiler.announce(koloda.locales.Phrase("engine.compiling", game="Игра"))

    monkeypatch.setattr("koloda.terminal.local.series.prepare", prepare)
    assert cli("play nine --lang ru").err.startswith("Игра: компилируем правила")


def test_a_reader_that_goes_away_ends_the_command_quietly():
    command = [sys.executable, "-m", "koloda", "play", "war", "--humans", "0", "--deals", "1000"]
    koloda.prepare("war")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_simulate_reports_the_librarys_totals_under_the_house_rules_given(cli):
    flags = "--transfer --no-six-card-limit --throw-in=leader --first_lead at-fool --cards 52"
    ran = cli(f"simulate durak --games 300 --players 3 --seed 4 --json {flags}")
    stats = koloda.simulate(
        "podkidnoy",
        300,
        3,
        seed=4,
        transfer=True,
        six_card_limit=False,
        throw_in="leader",
        first_lead="at_fool",
        cards=52,
    )
    assert json.loads(ran.out) | {"seconds": 0} == stats.to_dict() | {"seconds": 0}
    assert ran.err == ""


def test_simulate_prints_a_table_of_shares(cli):
    stats = koloda.simulate("nine", 2000, seed=1)
    lines = cli("simulate nine --games 2000 --seed 1").lines
    rows = [[word for word in line.split() if "±" not in word] for line in lines]
    assert ["0", "random", f"{stats.wins[0] / 2000:.2%}", f"{stats.losses[0] / 2000:.2%}"] in rows
    assert ["Games", "2,000"] in rows


def test_teams_bring_the_smallest_table_that_has_them(cli):
    assert json.loads(cli("simulate durak --teams --games 1 --json").out)["players"] == 4


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("game", koloda.GAMES)
def test_the_rules_command_prints_the_whole_rulebook(cli, game, lang):
    page = rulebook.page(game, lang)
    assert json.loads(cli(f"rules {game} --json --lang {lang}", encoding="ascii").out) == page
    printed = " ".join(cli(f"rules {game} --lang {lang}").out.split())
    for section in page["sections"]:
        assert section["paragraphs"]
        assert " ".join([section["heading"], *section["paragraphs"]]) in printed


@pytest.mark.parametrize("game", koloda.GAMES)
def test_the_rule_pages_in_the_docs_are_current(game):
    """Write them again with `python -m koloda.terminal.render.rule_page docs/rules`."""
    assert (ROOT / "docs/rules" / f"{game}.md").read_text(encoding="utf-8") == markdown(game)


@pytest.mark.parametrize("name", ["terminal", "rules"])
def test_both_languages_have_the_same_phrases_with_the_same_holes(name):
    def holes(lang):
        path = Path(koloda.__file__).parent / "locales" / lang / f"{name}.json"
        return {
            key: {field for _, field, _, _ in Formatter().parse(text) if field}
            for key, entry in json.loads(path.read_text(encoding="utf-8")).items()
            for text in ["".join(entry.values()) if isinstance(entry, dict) else entry]
        }

    assert holes("en") == holes("ru")
