import gzip
import re
import subprocess
import sys

import pytest

import koloda
from koloda import rulebook
from koloda.server.http import files


def test_the_catalogue_describes_every_game_in_either_language(server):
    catalogue = server.client().http("GET", "api/catalogue?lang=ru").json()
    games = {game["name"]: game for game in catalogue["games"]}
    assert tuple(games) == koloda.GAMES
    assert games["drunkard"]["players"] == {"least": 2, "most": 12, "default": 2}
    throw_in = next(o for o in games["podkidnoy"]["options"] if o["name"] == "throw_in")
    assert throw_in["values"][2] == {"value": "leader", "text": "Только заходящий"}
    assert [level["name"] for level in catalogue["levels"]] == list(koloda.LEVELS)


def test_the_page_gets_its_own_phrases_and_not_the_terminals(server):
    strings = server.client().http("GET", "api/strings?lang=ru").json()
    assert strings["game.nine"] == "Девятка"
    assert not [key for key in strings if key.startswith(("cli.", "illegal.", "table.serve."))]


def test_a_rule_page_goes_by_any_of_the_games_names(server):
    anna = server.client()
    assert anna.http("GET", "api/rules/War").json() == rulebook.page("drunkard", "en")
    assert anna.http("GET", "api/rules/poker").status_code == 404


def test_all_that_comes_before_a_deal_needs_no_numba():
    script = """if True:
        import sys
        from koloda import rulebook
        from koloda import catalogue
        from koloda.server import serving
        from koloda.table.core import apply, commands, requests
        from koloda.table.protocol.requests import NewTable
        from koloda.table.views.reader import Reader
        catalogue.catalogue("ru"), rulebook.page("nine")
        asked, fresh = NewTable(game="nine", start=True), commands.Fresh("deal", "00")
        state = requests.new_table("table", "anna", asked, fresh)
        state, _ = apply(state, commands.Present(frozenset(["anna"])), 0)
        assert Reader("anna").show(state, 0).table.status == "preparing"
        sys.exit("numba" in sys.modules)
    """
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_tables_link_is_the_page_under_a_strict_policy(server):
    anna = server.client()
    table = anna.open_table("nine")
    assert re.fullmatch("[a-z2-9]{16}", table)
    page = anna.http("GET", table)
    assert page.content == (files.WEB / "index.html").read_bytes()
    policy = page.headers["content-security-policy"]
    assert policy.startswith("default-src 'self';") and "unsafe" not in policy
    assert page.headers["x-content-type-options"] == "nosniff"


def test_a_file_is_compressed_and_not_sent_twice(server):
    anna, source = server.client(), (files.WEB / "art/cards.js").read_bytes()
    first = anna.http("GET", "art/cards.js")
    assert (first.content, first.headers["content-type"]) == (
        source,
        "text/javascript; charset=utf-8",
    )
    assert first.num_bytes_downloaded == len(gzip.compress(source))
    again = anna.http("GET", "art/cards.js", headers={"if-none-match": first.headers["etag"]})
    assert (again.status_code, again.content) == (304, b"")
    plain = anna.http("GET", "art/cards.js", headers={"accept-encoding": "gzip;q=0"})
    assert plain.num_bytes_downloaded == len(source)


@pytest.mark.parametrize(
    "path", ["%2e%2e/locales/en/table.json", "..%5clocales%5cen%5ctable.json", "art", "a%00.js"]
)
def test_nothing_outside_the_pages_files_is_served(server, path):
    assert server.client().http("GET", path).json()["code"] == "not_found"


@pytest.mark.parametrize(
    ("request_", "status", "text"),
    [
        ({"json": {"game": "durk"}}, 400, "There is no game 'durk'. Did you mean durak?"),
        ({"json": {"game": "nine", "players": 2}}, 409, "Nine is for 3 to 6 players, not 2"),
        ({"json": {"game": "nine", "options": {"ends": [1]}}}, 400, "The field “options” has"),
        ({"json": {"game": "nine", "options": {"players": 4}}}, 409, "Nine has no option"),
        ({"content": "game=nine"}, 400, "A message must be a JSON object"),
        ({"json": {"game": "nine", "name": "x" * 5000}}, 413, "A message may have 4096 bytes"),
        ({"json": {"game": "nine"}, "headers": {"authorization": "x"}}, 401, "A token is needed"),
        ({"json": {"game": "nine"}, "headers": {"origin": "http://a.test"}}, 403, "Another site"),
    ],
)
def test_a_bad_request_for_a_table_says_why_and_makes_none(server, request_, status, text):
    anna = server.client()
    answer = anna.http("POST", "api/tables", **request_)
    assert (answer.status_code, answer.json()["text"][: len(text)]) == (status, text)
    assert anna.http("GET", "api/tables").json() == {"tables": []}
