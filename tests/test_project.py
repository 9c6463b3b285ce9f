"""The docs and the catalogues agree with the code."""

import doctest
import json
import re
import string
from graphlib import TopologicalSorter
from itertools import permutations
from pathlib import Path

import grimp
import pytest

import koloda
from koloda.locales import catalogue, plural_form

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_the_examples_run(page):
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner().run(test) == (0, len(test.examples))


def test_the_records_in_the_manual_load():
    games = [koloda.load(text) for text in blocks(ROOT / "docs" / "records.md", "toml")]
    assert [len(game.moves) for game in games] == [7, 4, 9, 5]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_public_name_is_in_the_manual():
    """As a whole word of code, where a word of the prose or a part of a longer name will not do."""
    manual = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    prose = re.sub(r"^```.*?^```", "", manual, flags=re.M | re.S)
    code = [*re.findall(r"`([^`]+)`", prose), *re.findall(r"koloda\.(\w+)", manual)]
    described = {word for text in code for word in re.findall(r"\w+", text)}
    game = koloda.new("nine", seed=0)
    members = [name for shown in (game, game.view(0), game.rules) for name in dir(shown)]
    public = {*koloda.__all__, *(name for name in members if not name.startswith("_"))}
    assert public - described == set()
    assert [name for name in koloda.__all__ if not hasattr(koloda, name)] == []


@pytest.fixture(scope="module")
def graph():
    return grimp.build_graph("koloda", cache_dir=None)


def test_no_game_imports_another(graph):
    for one, other in permutations(koloda.GAMES, 2):
        packages = f"koloda.games.{one}", f"koloda.games.{other}"
        assert not graph.chain_exists(*packages, as_packages=True), packages


def test_no_shared_code_imports_a_game(graph):
    for game in koloda.GAMES:
        package = f"koloda.games.{game}"
        assert graph.find_downstream_modules(package, as_package=True) == set()


def test_no_modules_import_each_other_in_a_circle(graph):
    """Imports inside functions, and those only for types, count too."""
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "koloda.engine.view" in imports["koloda.engine.game"]
    TopologicalSorter(imports).prepare()  # raises CycleError, which names the circle


def written(lang):
    """The keys in the files, where English does not stand in for a game's missing phrase."""
    package = Path(koloda.__file__).parent
    paths = [*package.glob(f"locales/{lang}/*.json"), *package.glob(f"games/*/locales/{lang}.json")]
    return sorted(key for path in paths for key in json.loads(path.read_text(encoding="utf-8")))


def test_both_languages_have_every_phrase_once_and_every_plural_form():
    assert written("en") == written("ru") == sorted(catalogue("en"))
    for lang in ("en", "ru"):
        forms = {plural_form(count, lang) for count in range(30)}
        plurals = {key: entry for key, entry in catalogue(lang).items() if isinstance(entry, dict)}
        assert [key for key, entry in plurals.items() if not forms <= entry.keys()] == []


def test_russian_asks_for_nothing_that_english_is_not_given():
    def holes(entry):
        texts = entry.values() if isinstance(entry, dict) else [entry]
        return {hole for text in texts for _, hole, _, _ in string.Formatter().parse(text) if hole}

    english = catalogue("en")
    assert [
        key for key, entry in catalogue("ru").items() if holes(entry) - holes(english[key])
    ] == []


def test_russian_counts_take_their_three_forms():
    forms = [plural_form(count, "ru") for count in (1, 2, 5, 11, 14, 21, 22, 111)]
    assert forms == ["one", "few", "many", "many", "many", "one", "few", "many"]
