"""History, statistics and ratings, counted from the stored results by the server's own code."""

from collections.abc import Mapping

from msgspec.json import decode
from msgspec.structs import replace

from koloda.club import documents, history
from koloda.club.results import Result
from koloda.club.tally import Tallies, Tally, count_in
from koloda.offline.store import BrowserStore, under
from koloda.offline.tables import ME
from koloda.table import ids


class Club:
    """It counts only what is new, unless an import has brought something earlier."""

    def __init__(self, store: BrowserStore) -> None:
        self._store = store
        self._stored: dict[str, Result] = {}  # by key
        self._counted: list[Result] = []  # the oldest first
        self._tallies: Tallies = {}

    async def me(self) -> documents.Me:
        tallies = await self._catch_up()
        last = next((p for r in self._counted[-1:] for p in r.places if p.who), None)
        return {
            "player": ids.public_id(ME),
            "name": last.name if last else "",
            "portrait": last.portrait if last else None,
            "ratings": history.ratings(tallies),
            "public": False,
            "settings": {},
            "puzzles": {},
            "training": {},
            "muted": [],
            "blocked": [],
            "has_recovery": False,
            "name_locked": False,
        }

    async def games(self, query: Mapping[str, str], lang: str) -> documents.History:
        wanted = history.read_filter(query)
        await self._catch_up()
        return history.page(history.matching(self._counted, [ME], *wanted), [ME], query, lang)

    async def statistics(self, lang: str) -> documents.Statistics:
        return history.statistics(await self._catch_up(), {}, lang)

    async def _catch_up(self) -> dict[str, Tally]:
        (rows,) = await self._store.read(under("result/"))
        new = {key: decode(text, type=Result) for key, text in rows if key not in self._stored}
        self._stored |= new
        if self._counted and any(r.ended <= self._counted[-1].ended for r in new.values()):
            new, self._counted, self._tallies = self._stored, [], {}
        # A table that went two ways on two devices is kept twice, but its past was played once.
        latest_first = sorted(new.values(), key=lambda r: (r.ended, r.deal), reverse=True)
        once = {replace(result, deal="", table=""): result for result in latest_first}
        self._counted += count_in(reversed(once.values()), self._tallies)
        return {game: tally for (_, game), tally in self._tallies.items()}
