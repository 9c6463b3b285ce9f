"""The parts of a running server, and their lifetime."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import koloda
from koloda.server.analysis import Analysis
from koloda.server.bots import BotPool
from koloda.server.club import Club
from koloda.server.compiler import Compiler
from koloda.server.db.store import Store
from koloda.server.limiter import Limiter
from koloda.server.matchmaker import Matchmaker
from koloda.server.network import Network
from koloda.server.ops import garbage, metrics
from koloda.server.own_bots import OwnBots
from koloda.server.registry import TableRegistry
from koloda.server.settings import Settings

_PLAYED_MOST = "podkidnoy"


class Services:
    def __init__(self, store: Store, network: Network, settings: Settings) -> None:
        self.store, self.network, self.settings = store, network, settings
        self.compiler, self.analysis = Compiler(), Analysis()
        self._own_bots = OwnBots(settings.bots, settings.lang)
        self.bots, self.limiter = BotPool(self.compiler, self._own_bots), Limiter(settings.limits)
        self.registry = TableRegistry(store, self.compiler, self.bots)
        self.club, self.matchmaker = Club(store, self.registry), Matchmaker(store)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        registry, days = self.registry, (self.settings.keep_days, self.settings.keep_records_days)
        games = sorted(koloda.GAMES, key=lambda game: game != _PLAYED_MOST)
        chores = [
            self.compiler.prepare_ahead(games),
            registry.keep_expiring(*days),
            self.club.keep_noticing(),
            self.club.keep_settling(),
            self.matchmaker.keep_pairing(),
            garbage.keep_collecting(lambda: registry.figures()["guests"]),
            metrics.watch_the_loop(),
        ]
        tasks = [*map(asyncio.create_task, chores)]
        try:
            async with registry.running():
                yield
        finally:
            for task in tasks:
                task.cancel()
            self.analysis.close()
            self.compiler.close()
            self._own_bots.close()

    def figures(self) -> dict[str, int]:
        """For metrics. Those that only grow end in `_total`."""
        hints, reviews = self.analysis.waiting
        return self.registry.figures() | {
            "bots_waiting": self.bots.waiting,
            "hints_waiting": hints,
            "reviews_waiting": reviews,
            "bots_hurried_total": self.bots.hurried,
            **{f"{name}_total": count for name, count in self.store.counts.items()},
        }
