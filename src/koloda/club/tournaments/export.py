"""The standings and every game, for a spreadsheet."""

import csv
import io
import re
import unicodedata

from koloda.club.tournaments.standings import TIE_BREAKS, standings
from koloda.club.tournaments.state import POINTS, Tournament
from koloda.locales import say

# Excel reads a file by its own region's marks: between cells, and before a fraction.
_MARKS = {"en": (",", "."), "ru": (";", ",")}
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_MONTHS += "|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек"
_NOT_TEXT = re.compile(
    rf"[-=+@#]|\W*\d|(true|false|истина|ложь)$|({_MONTHS})\w*\W+\d+$", re.IGNORECASE
)
# A spreadsheet of the other region would begin a cell here.
_AFTER_A_MARK = re.compile(r"""(?<=[,;])(?=[ "]*[-=+@])""")


def as_text(name: str) -> str:
    """With an apostrophe before what could be taken for a formula, a number or a date."""
    risky = _NOT_TEXT.match(unicodedata.normalize("NFKC", name))
    return "'" * bool(risky) + _AFTER_A_MARK.sub("'", name)


def as_csv(tournament: Tournament, lang: str) -> bytes:
    """With the byte order mark without which Excel would not read it as UTF-8."""
    between, point = _MARKS[lang]
    merits = ("points", *TIE_BREAKS[tournament.terms.system])
    rounds = range(1, tournament.round + 1)

    def word(key: str, **params: object) -> str:
        return say(f"tournament.csv.{key}", lang, **params)

    def figure(value: float) -> str:
        return f"{value:g}".replace(".", point)

    def name(number: int | None) -> str:
        return as_text(tournament.entrant(number).called(lang)) if number else word("bye")

    games: dict[tuple[int | None, int], list[str]] = {}
    for p in tournament.pairings:
        first, second = map(figure, POINTS[p.result]) if p.result else ("", "")
        games[p.first, p.round] = [name(p.second), first]
        games[p.second, p.round] = [name(p.first), second]
    text = io.StringIO()
    rows = csv.writer(text, delimiter=between)
    by_round = [word(key, round=round_) for round_ in rounds for key in ("opponent", "score")]
    rows.writerow([*map(word, ("place", "name", *merits)), *by_round, word("note")])
    for line in standings(tournament):
        number, status = line.entrant.number, line.entrant.status
        figures = [figure(getattr(line, merit)) for merit in merits]
        played = [cell for round_ in rounds for cell in games.get((number, round_), ("", ""))]
        note = "" if status == "in" else word("gone")
        rows.writerow([line.place, name(number), *figures, *played, note])
    return text.getvalue().encode("utf-8-sig")
