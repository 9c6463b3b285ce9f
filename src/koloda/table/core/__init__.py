"""A table's rules, as one pure function. Nothing here waits, draws a lot or looks at a clock."""

from math import inf

from msgspec.structs import replace

from koloda.table import pace
from koloda.table.core import (
    autoplay,
    contests,
    dealing,
    holdups,
    orders,
    playing,
    requests,
    waiting,
)
from koloda.table.core.commands import (
    AskBot,
    BotsMoved,
    Command,
    Compiled,
    Effect,
    Ended,
    HandBack,
    Order,
    Present,
    Request,
    Restore,
    Show,
    Store,
    StoreStalled,
    Tick,
)
from koloda.table.core.draft import Draft
from koloda.table.state import Presence, State

Applied = tuple[State, list[Effect]]


def apply(state: State, command: Command, now: float) -> Applied:
    """The new state, and what to do about it. A `Refusal` is raised, and then nothing changes."""
    draft = Draft(state)
    match command:
        case Request(who, message):
            requests.obey(draft, command)
            return _stored(draft, now, (who, str(message.id)))
        case Tick() if state.step and now >= state.deadline:
            if state.step.reason == "deal":
                dealing.deal_cards(draft)
            elif state.step.reason == "call_off":
                dealing.call_off(draft)
            elif state.step.reason == "pass":
                autoplay.pass_for_people(draft)
            else:
                return state, [AskBot(state.step.seat, state.step.reason)]
            return _stored(draft, now)
        case BotsMoved(ask, version, moves) if version == state.version:
            autoplay.play_for_bots(draft, ask, moves)
            return _stored(draft, now)
        case Present(people, arrived):
            draft.presence = replace(state.presence, people=people)
            if arrived and playing.take_seats_back(draft, arrived):
                return _stored(draft, now)
            return _next(draft, now), [Show()]
        case Compiled(games):
            draft.compiled = games
        case StoreStalled() if state.step and state.step.reason == "timeout":
            return replace(state, since=now), []
        case Restore():
            return _restored(state, command, now)
        case Ended(moves, outcome):
            waiting.replay(draft, moves)
            dealing.finish(draft, outcome.gave_up)
            return _next(draft, now, state.version + 1), [Show()]
        case _ if isinstance(command, Order):
            orders.obey(draft, command)
            if (draft.lobby, draft.announced) != (state.lobby, state.deal):
                return _stored(draft, now)
    after = _next(draft, now)
    return after, [Show()] if _unstored(after) != _unstored(state) else []


def _unstored(state: State) -> object:
    """What readers see that has no version."""
    return state.ready, state.presence, state.held_up


def _stored(draft: Draft, now: float, receipt: tuple[str, str] | None = None) -> Applied:
    before = draft.before
    dealing.finish_if_over(draft)
    dealing.note_setup(draft)
    if draft.private:
        draft.progress = replace(draft.progress, private_changes=draft.progress.private_changes + 1)
    state = _next(draft, now, before.version + 1)
    effects: list[Effect] = [
        Store(before, state, draft.made, draft.returned, draft.record, receipt),
        Show(receipt[:1] if receipt and draft.private else None),
    ]
    return state, [*effects, HandBack(draft.returned)] if draft.returned else effects


def _restored(before: State, command: Restore, now: float) -> Applied:
    saved, draft = command.saved, Draft(before)
    dealing.restore(draft, saved)
    draft.presence = replace(before.presence, people=command.here | saved.remote.people)
    state = _next(draft, now, saved.state.version)
    if not command.here:  # so that whoever arrives sees the clock that the others do
        state = replace(state, since=now - saved.remote.waited)
        state = replace(state, wait=holdups.wait_at(state, now))

    def seen(state: State) -> object:
        return state.public_version, _unstored(state)

    show = Show(waiting.whose_changed(before, state) if seen(state) == seen(before) else None)
    return state, [show, HandBack(saved.returned)]


def _next(draft: Draft, now: float, version: int | None = None) -> State:
    """With all that follows from the draft: whether play can go on, and the next step."""
    before = draft.before
    state = State(
        id=before.id,
        version=version or before.version,
        lobby=draft.lobby,
        score=draft.score,
        deal=draft.announced,
        progress=draft.progress,
        game=draft.cards,
        presence=_with_the_host(draft.presence, draft.lobby.host, now),
        compiled=draft.compiled,
        ready=dealing.is_ready(draft),
    )
    waits_on = (
        state.position == before.position
        and state.ready == before.ready
        and contests.is_attended(state) == contests.is_attended(before)
    )
    step = autoplay.next_step(state)
    if before.step and before.step.reason == "call_off" and step != before.step:
        waits_on = False  # the last to come has time to contribute
    state = replace(state, since=before.since if waits_on else now, step=step)
    return replace(state, wait=holdups.wait_at(state, now))


def _with_the_host(presence: Presence, host: str | None, now: float) -> Presence:
    if host in presence.people or not presence.people:
        due, gone = inf, False
    elif presence.host_gone or presence.host_due <= now:
        due, gone = inf, True
    else:
        due, gone = min(presence.host_due, now + pace.HOST_AWAY), False
    same = (due, gone) == (presence.host_due, presence.host_gone)
    return presence if same else Presence(presence.people, due, gone)
