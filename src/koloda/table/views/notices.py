"""What has happened at a table, apart from the play. It is read off two states, and not stored."""

from collections.abc import Iterator
from typing import NamedTuple

from koloda.games import rules
from koloda.locales import catalogue, say
from koloda.table.names import name_of
from koloda.table.protocol.answers import Notice, NoticeKind
from koloda.table.state import Deal, Lobby, Seat


class Moment(NamedTuple):
    lobby: Lobby
    deal: Deal | None
    present: frozenset[str]


class _News(NamedTuple):
    kind: NoticeKind
    seat: Seat | None  # whom it is about
    form: str = ""
    holes: dict[str, object] = {}  # noqa: RUF012


def notices(before: Moment, after: Moment, who: str, lang: str) -> list[Notice]:
    news = [*_of_seats(before, after, lang), *_of_the_deal(before, after)]
    if who != after.lobby.host:  # who has done it, and sees the result
        news += _of_the_setup(before.lobby, after.lobby, lang)
    return [_told(item, who, lang) for item in news]


def _told(news: _News, who: str, lang: str) -> Notice:
    kind, seat, form, holes = news
    key = f"table.notice.{kind}{form}"
    if seat and seat.owner == who and f"{key}.you" in catalogue(lang):
        key += ".you"
    text = say(key, lang, name=name_of(seat, lang) if seat else "", **holes)
    return Notice(kind, seat.player if seat else None, text)


def _of_seats(before: Moment, after: Moment, lang: str) -> Iterator[_News]:
    were, are = ({s.player: s for s in at.lobby.seats if s.owner} for at in (before, after))
    deal = after.deal if after.deal and not after.deal.outcome else None
    for player, seat in were.items():
        if player not in are:
            held_cards = before.deal and any(
                s.player == player and s.owner for s in before.deal.seats
            )
            yield _News("left", seat, ".in_deal" if deal and held_cards else "")
        elif (was := name_of(seat, lang)) != name_of(are[player], lang):
            yield _News("renamed", are[player], holes={"was": was})
    for player, seat in are.items():
        if player not in were:
            yield _News("sat", seat, ".in_deal" if deal else "")
    if (host := after.lobby.host) != before.lobby.host:
        for place in after.lobby.seats_of(host or "")[:1]:
            seat = after.lobby.seats[place]
            if (old := were.get(seat.player)) is None or old.owner != before.lobby.host:
                yield _News("host", seat)  # and not the same one on another device


def _of_the_deal(before: Moment, after: Moment) -> Iterator[_News]:
    old, new = before.deal, after.deal
    if old is None or new is None:
        return
    if old.number != new.number:
        if not old.outcome and old.replaceable:
            yield _News("restart", None)
        return
    for was, seat in zip(old.seats, new.seats, strict=True):
        if seat.stand_in and not was.stand_in:
            yield _News("stand_in", seat, f".{seat.stand_in_for}")
        elif was.level and seat.level != was.level:
            yield _News("stand_in", seat, ".failed", {"bot": was.level.rpartition(":")[2]})
        elif seat.timeouts > was.timeouts:
            yield _News("timeout", seat)
        elif was.stand_in and seat.owner in after.present and not (seat.stand_in or new.outcome):
            yield _News("back", seat)
        if new.cut_by != old.cut_by and seat.player == new.cut_by:
            yield _News("cut", seat)


def _of_the_setup(old: Lobby, new: Lobby, lang: str) -> Iterator[_News]:
    game = rules(new.game)
    if old.game != new.game:
        yield _News("setup", None, ".game", {"game": game.title(lang)})
    for option in game.options if old.game == new.game else ():
        was, value = (at.options.get(option.name, option.default) for at in (old, new))
        if was != value:
            rule = {"rule": option.label(lang), "value": option.describe(value, lang)}
            yield _News("setup", None, ".rule", {**rule})
    if old.clock != new.clock:
        yield _News("setup", None, ".clock" if new.clock else ".no_clock", {"seconds": new.clock})
    if old.strict != new.strict:
        yield _News("setup", None, ".strict" if new.strict else ".not_strict")
    if old.hints != new.hints:
        yield _News("setup", None, ".hints" if new.hints else ".no_hints")
    if old.rated != new.rated:
        yield _News("setup", None, ".rated" if new.rated else ".not_rated")
