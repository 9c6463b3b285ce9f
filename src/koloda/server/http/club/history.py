"""A player's games and statistics, and what those who choose to may show of them."""

import sqlalchemy as sa
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

import koloda
from koloda.club import documents, history, ratings
from koloda.server.db.club import players, results
from koloda.server.http.club.me import statistics
from koloda.server.http.request import PRIVATE, charge, game_named, lang_of, player_of, services_of
from koloda.server.http.router import Router
from koloda.table import ids
from koloda.table.errors import Refusal

router = Router()


@router.get("/api/me/games")
async def my_games(request: Request) -> Response:
    who, query = await player_of(request, "list"), request.query_params
    wanted = history.read_filter(query)
    found = await services_of(request).store.read(lambda db: results.games_of(db, who.key, *wanted))
    return JSONResponse(history.page(found, who.keys, query, lang_of(request)), headers=PRIVATE)


@router.get("/api/me/statistics")
async def my_statistics(request: Request) -> Response:
    who, lang = await player_of(request, "list"), lang_of(request)
    found = await services_of(request).store.read(lambda db: statistics(db, who.key, lang))
    return JSONResponse(found, headers=PRIVATE)


@router.get("/api/players/{player}")
async def profile(request: Request, player: str) -> Response:
    """It names no other person, and no deal. One who has not chosen so looks like nobody."""
    charge(request, "list")

    def read(db: sa.Connection) -> documents.Profile:
        found = players.by_id(db, player) if ids.ID.fullmatch(player) else None
        if found is None or not found[1].public or found[1].banned:
            raise Refusal("not_found", "club.profile")
        shown = history.statistics(results.tallies_of(db, found[0]), {}, lang_of(request))
        return {**players.people(db, [found[0]])[found[0]], **shown}

    return JSONResponse(await services_of(request).store.read(read), headers=PRIVATE)


@router.get("/api/leaderboards/{game}")
async def leaderboard(request: Request, game: str) -> Response:
    charge(request, "list")
    if not koloda.rules(name := game_named(game)).skill:
        raise Refusal("not_found", "club.no_rating")
    board: documents.Leaderboard = {
        "game": name,
        "players": await services_of(request).store.read(lambda db: results.leaders(db, name)),
        "bots": {level: round(ratings.of_bot(name, level).mean) for level in koloda.LEVELS},
    }
    return JSONResponse(board, headers=PRIVATE)
