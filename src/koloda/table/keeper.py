"""Keep a table in memory in step with the stored one. To commit or reread, hold `lock`."""

import asyncio

from koloda.table import dealing, following
from koloda.table.draft import Draft
from koloda.table.journal import Change, Journal, Kernels, Overtaken, Saved, StoreError, Uncertain
from koloda.table.scene import Scene

Receipt = tuple[str, str]  # who sent a message, and its id


class Gone(StoreError):
    """The table has expired."""


class Keeper:
    def __init__(self, scene: Scene, saved: Saved, journal: Journal, kernels: Kernels) -> None:
        self.lock = asyncio.Lock()
        self.behind = False  # the stored table may have changed
        self._scene, self._journal, self._kernels = scene, journal, kernels
        self._unplayed: Saved | None = saved  # until its cards are loaded

    async def load_cards(self) -> None:
        while saved := self._unplayed:
            game = await following.cards_of(saved, self._kernels)
            if saved is self._unplayed:
                self._scene.game, self._unplayed = game, None

    async def glance(self) -> None:
        """While the cards load, take up the rest: a guest may have seen a later state elsewhere."""
        scene, self.behind = self._scene, True
        saved = await self._journal.load(scene.state.id)
        if saved and self._unplayed:
            self._unplayed, scene.elsewhere = saved, saved.elsewhere
            scene.version, scene.state = saved.version, saved.state

    async def commit(self, draft: Draft, receipt: Receipt | None = None) -> None:
        """Store a change, and only then show it."""
        scene = self._scene
        if draft.cards and draft.cards.turn is None and draft.deal.outcome is None:
            await asyncio.to_thread(dealing.finish, draft)
        draft.state.private_changes += draft.private
        version, sender = scene.version + 1, receipt and receipt[0]
        made = (draft.made, draft.record, receipt, draft.returned)
        try:
            await self._journal.save(Change(version, scene.state, draft.state, *made))
        except (Overtaken, Uncertain, asyncio.CancelledError):
            self.behind = True
            raise
        only = [sender] if draft.private else None
        scene.advance(version, draft.state, draft.cards, draft.returned, only, last=sender)

    async def has_counted(self, receipt: Receipt) -> bool:
        return await self._journal.has_receipt(self._scene.state.id, *receipt)

    async def reread(self) -> bool:
        """Take up and show what has changed in the store; say whether anything had."""
        self.behind = False
        try:
            return await self._reread()
        except BaseException:
            self.behind = True
            raise

    async def _reread(self) -> bool:
        scene = self._scene
        known = scene.state.deal if scene.game else None
        saved = await self._journal.load(scene.state.id, known)
        if saved is None or saved.version < scene.version:  # the latter from an older backup
            raise Gone
        seen = scene.version - scene.state.private_changes
        changed = saved.version != scene.version
        arrivals = saved.elsewhere.present | scene.here != scene.room.present
        game = scene.game
        if changed:
            game = await following.cards_of(saved, self._kernels, known, game)
        if saved.ending and scene.guests:
            draft = scene.draft()
            await asyncio.to_thread(following.end, draft, saved.ending)
            scene.advance(scene.version + 1, draft.state, draft.cards, {})
        scene.elsewhere, only = saved.elsewhere, None
        if saved.version - saved.state.private_changes == seen and not arrivals:
            only = following.whose_waiting_changed(scene.state, saved.state)
        scene.advance(saved.version, saved.state, game, saved.returned, only)
        if not scene.guests:
            scene.timing.restart(saved.waited)
        return changed or arrivals
