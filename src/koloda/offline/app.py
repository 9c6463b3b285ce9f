"""What the page's worker calls: the server's routes and sockets, with no server."""

import re
from collections.abc import Callable
from urllib.parse import parse_qsl, unquote, urlsplit

from koloda.locales import LANGUAGES
from koloda.offline import routes
from koloda.offline.club import Club
from koloda.offline.socket import Socket
from koloda.offline.store import BrowserStore, Database
from koloda.offline.tables import Engine, Load, Tables
from koloda.table.errors import Refusal, StoreError, refusal_of
from koloda.table.protocol import codec

_JSON = "application/json"


class App:
    def __init__(self, database: Database, load: Load, changed: Callable[[str], object]) -> None:
        """`changed` is told each table that is written, for other tabs' `changed_elsewhere`."""
        self._store, self._engine = BrowserStore(database, changed), Engine(load)
        self._tables, self._club = Tables(self._store, self._engine), Club(self._store)

    def changed_elsewhere(self, table_id: str) -> None:
        self._tables.mark_behind(table_id)

    def connect(
        self, table_id: str, send: Callable[[str], object], close: Callable[[int], object]
    ) -> Socket:
        """`close` is given a WebSocket's close code."""
        return Socket(self._tables, table_id, send, close)

    async def request(
        self, method: str, url: str, body: bytes, send_line: Callable[[str], object]
    ) -> tuple[int, str, bytes]:
        """The status, content type and body, for a `url` such as "api/tables?lang=ru".

        A review sends its lines of progress first, each without its line end. Its last is the body.
        """
        address = urlsplit(url)
        query = dict(parse_qsl(address.query, keep_blank_values=True))
        lang = query["lang"] if query.get("lang") in LANGUAGES else "en"
        call = routes.Call(
            self._store, self._engine, self._tables, self._club, query, lang, body, send_line
        )
        try:
            for pattern, handler in routes.ROUTES.items():
                if found := re.fullmatch(pattern, f"{method} {address.path}"):
                    answer = await handler(call, *map(unquote, found.groups()))
                    return (
                        answer if isinstance(answer, tuple) else (200, _JSON, codec.encode(answer))
                    )
            raise Refusal("not_found", "no_page")
        except (Refusal, StoreError) as error:
            refusal = refusal_of(error)
            return refusal.status, _JSON, codec.encode(refusal.to_dict(lang))
