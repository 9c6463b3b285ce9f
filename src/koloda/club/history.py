"""A player's games and statistics, as the server and the offline site both show them."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple, get_args
from urllib.parse import urlencode

import koloda
from koloda.club import documents
from koloda.club.ratings import Rating
from koloda.club.results import Ending, Place, Result
from koloda.club.tally import Count, Tally
from koloda.errors import KolodaError
from koloda.table.errors import Refusal

PAGE = 50
_CURSOR = re.compile("([0-9]{1,15})-([a-z0-9]{1,16})")
_FLAGS = {"true": True, "1": True, "false": False, "0": False}

Cursor = tuple[int, str]  # when a deal ended, and its id


class Kind(NamedTuple):
    """What a player's deal can be found by. In a filter, None is any."""

    game: str | None = None
    result: str | None = None
    rated: bool | None = None
    people: bool | None = None  # another person played too


def kind_of(result: Result, keys: Collection[str]) -> Kind:
    seats = result.seats_of(keys)
    ending = result.places[seats[0]].ending if len(seats) == 1 else "shared"
    return Kind(result.game, ending, result.rated, sum(not p.level for p in result.places) > 1)


def read_filter(query: Mapping[str, str]) -> tuple[Kind, Cursor | None]:
    try:
        game = koloda.rules(query["game"]).name if query.get("game") else None
    except KolodaError as error:
        raise Refusal("malformed", error) from None
    allowed = {"result": get_args(Ending), "rated": _FLAGS, "people": _FLAGS}
    for name, values in allowed.items():
        if query.get(name) and query[name] not in values:
            raise Refusal("malformed", "field", name=name)
    before = _CURSOR.fullmatch(query.get("before", ""))
    if query.get("before") and not before:
        raise Refusal("malformed", "field", name="before")
    flags = [_FLAGS.get(query.get(name, "")) for name in ("rated", "people")]
    return Kind(game, query.get("result") or None, *flags), before and (int(before[1]), before[2])


def matching(
    results: Iterable[Result], keys: Collection[str], wanted: Kind, before: Cursor | None
) -> list[Result]:
    """For a store with no index: what a database's query would give `page`."""
    found = [
        result
        for result in results
        if result.seats_of(keys)
        and (before is None or (result.ended, result.deal) < before)
        and all(w in (None, own) for w, own in zip(wanted, kind_of(result, keys), strict=True))
    ]
    return sorted(found, key=lambda result: (result.ended, result.deal), reverse=True)[: PAGE + 1]


def page(
    results: Sequence[Result], keys: Collection[str], query: Mapping[str, str], lang: str
) -> documents.History:
    """`results` has one more than a page, if there are more."""
    shown, more = results[:PAGE], None
    if len(results) > PAGE:
        kept = {name: query[name] for name in (*Kind._fields, "lang") if query.get(name)}
        more = "api/me/games?" + urlencode(kept | {"before": f"{shown[-1].ended}-{shown[-1].deal}"})
    return {"games": [line(result, keys, lang) for result in shown], "next": more}


def line(result: Result, keys: Collection[str], lang: str) -> documents.PlayedGame:
    seats = result.seats_of(keys)
    own = result.places[seats[0]]
    return {
        "deal": result.deal,
        "table": result.table,
        "game": result.game,
        "ended": result.ended // 1000,
        "result": own.ending if len(seats) == 1 else None,
        "seat": seats[0],
        "seats": [
            {
                "name": place.called(lang),
                "level": place.level,
                "character": place.number if place.level else None,
                "portrait": place.portrait,
                "team": place.team,
                "result": place.ending,
                "you": at in seats,
            }
            for at, place in enumerate(result.places)
        ],
        "rated": result.rated,
        "practice": result.practice,
        "gave_up": result.gave_up,
        "rating": round(own.after.mean) if own.after else None,
        "change": round(own.after.mean) - round(own.before.mean)
        if own.after and own.before
        else None,
        "record": f"api/records/{result.deal}",
    }


def shown_rating(rating: Rating, games: int) -> documents.ShownRating:
    return {
        "rating": round(rating.mean),
        "uncertainty": round(rating.uncertainty),
        "provisional": rating.provisional,
        "games": games,
    }


def ratings(tallies: Mapping[str, Tally]) -> dict[str, documents.ShownRating]:
    """For each game of skill, played or not."""
    own = {game: tallies.get(game, Tally()) for game in koloda.GAMES if koloda.rules(game).skill}
    return {game: shown_rating(tally.rating, tally.rated) for game, tally in own.items()}


def statistics(
    tallies: Mapping[str, Tally], people: Mapping[str, documents.Person], lang: str
) -> documents.Statistics:
    """`people` has the rivals who may be named, by key. Any other is left out."""
    games = [game for game in koloda.GAMES if game in tallies]
    return {"games": [_of_game(game, tallies[game], people, lang) for game in games]}


def _of_game(
    game: str, tally: Tally, people: Mapping[str, documents.Person], lang: str
) -> documents.GameStatistics:
    return {
        **_counts(tally.count),
        "game": game,
        "deals": tally.count.deals,
        "fool": tally.count.loss if koloda.rules(game).has_fool else None,
        "streak": tally.streak,
        "best_streak": tally.best_streak,
        "rating": shown_rating(tally.rating, tally.rated) if tally.rated else None,
        "rivals": _rivals(tally, people, lang),
        "days": [
            {
                **_counts(day.count),
                "day": (date(1970, 1, 1) + timedelta(number)).isoformat(),
                "rating": round(day.rating.mean) if day.rating else None,
                "uncertainty": round(day.rating.uncertainty) if day.rating else None,
            }
            for number, day in sorted(tally.days.items())
        ],
    }


def _rivals(
    tally: Tally, people: Mapping[str, documents.Person], lang: str
) -> list[documents.Rival]:
    counts: dict[str, Count] = {}
    for key, count in tally.rivals.items():  # two keys may since have become one player
        if " " in key or key in people:
            rival = people[key]["player"] if key in people else key
            counts[rival] = counts.get(rival, Count()) + count
    by_id, rivals = (
        {person["player"]: person for person in people.values()},
        list[documents.Rival](),
    )
    for rival, count in sorted(counts.items(), key=lambda pair: -pair[1].deals):
        if person := by_id.get(rival):
            rivals.append({**_counts(count), **person, "level": None, "character": None})
        else:
            level, number = rival.split()
            name = Place("draw", level=level, number=int(number)).called(lang)
            bot = {"player": None, "name": name, "portrait": None, "level": level}
            rivals.append({**_counts(count), **bot, "character": int(number)})  # type: ignore[typeddict-item]
    return rivals


def _counts(count: Count) -> documents.Counts:
    return {"wins": count.win, "losses": count.loss, "draws": count.draw}
