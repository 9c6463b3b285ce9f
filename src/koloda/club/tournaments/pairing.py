"""Who meets whom in the next round. Nobody meets the same opponent twice."""

import random
from collections import Counter
from collections.abc import Mapping
from importlib import import_module
from itertools import combinations

from koloda.club.tournaments.standings import Line, standings
from koloda.club.tournaments.state import Tournament

Pair = tuple[int, int]  # entrants' numbers, the lower first
_BYE = 0  # no entrant's number
_LOTS = 1000


def prepare() -> None:
    """The library is slow to load, and no transaction should wait for that."""
    import_module("rustworkx")


def yet_to_meet(tournament: Tournament) -> list[Pair]:
    met = {(min(pairing.people), max(pairing.people)) for pairing in tournament.pairings}
    numbers = [entrant.number for entrant in tournament.active]
    return [pair for pair in combinations(numbers, 2) if pair not in met]


def rounds_advised(tournament: Tournament) -> int:
    """In all: enough for one player alone to win every game, or for everyone to meet."""
    players = len(tournament.active)
    if tournament.terms.system == "swiss":
        return max(players - 1, 1).bit_length()
    left = yet_to_meet(tournament)
    busiest = max(Counter(number for pair in left for number in pair).values(), default=0)
    return tournament.round + max(busiest, -(-len(left) // max(players // 2, 1)))


def pair(tournament: Tournament) -> list[tuple[int, int | None]]:
    """The boards, the leaders' first and the byes last. Empty if there would be a repeat.

    Lots are drawn from the tournament's id, so any process makes the same round.
    """
    chance = random.Random(f"{tournament.id} {tournament.round}")
    lines = [line for line in standings(tournament) if line.entrant.status == "in"]
    lines.sort(key=lambda line: (line.place, chance.random()))
    swiss = tournament.terms.system == "swiss"
    pairs = _swiss(tournament, lines, chance) if swiss else _all_play_all(tournament)
    if not pairs:
        return []
    opponents = dict(pairs) | {b: a for a, b in pairs}
    rank = {line.entrant.number: at for at, line in enumerate(lines)}
    games = [(a, b) for a in rank if (b := opponents.get(a)) and rank[a] < rank[b]]
    return [*games, *((number, None) for number in rank if number not in opponents)]


def _swiss(tournament: Tournament, lines: list[Line], chance: random.Random) -> list[Pair]:
    """First the bye, then the least sum of squared differences in points, then a lot.

    The bye goes to the lowest who has not had one, and without whom the rest can be paired. One who
    has missed a round has waited enough, and comes after the others.
    """
    halves = {line.entrant.number: round(2 * line.points) for line in lines}
    over_any_lots = _LOTS * len(lines)
    costs = {
        (a, b): (halves[a] - halves[b]) ** 2 * over_any_lots + chance.randrange(_LOTS)
        for a, b in yet_to_meet(tournament)
    }
    if not costs:
        return []
    if len(lines) % 2:
        byes = Counter(p.first for p in tournament.pairings if p.second is None)
        rounds = Counter(number for p in tournament.pairings for number in p.people)
        lowest_first = [line.entrant.number for line in reversed(lines)]
        queue = sorted(lowest_first, key=lambda n: (byes[n], rounds[n] < tournament.round))
        over_any_games = (max(costs.values()) + 1) * len(lines)
        costs |= {(_BYE, number): at * over_any_games for at, number in enumerate(queue)}
    most = max(costs.values()) + 1
    pairs = _heaviest({pair: most - cost for pair, cost in costs.items()})
    return [pair for pair in pairs if _BYE not in pair] if 2 * len(pairs) >= len(lines) else []


def _all_play_all(tournament: Tournament) -> list[Pair]:
    """As many games as can be, for those who have most left. The rest sit the round out.

    While nobody comes or goes this is the circle method, which takes the fewest rounds.
    """
    left = yet_to_meet(tournament)
    games = Counter(number for pair in left for number in pair)
    circle = _circle([entrant.number for entrant in tournament.active], tournament.round)
    return _heaviest(
        {(a, b): (games[a] + games[b]) * len(games) + ((a, b) in circle) for a, b in left}
    )


def _circle(numbers: list[int], turns: int) -> set[Pair]:
    if len(numbers) < 2:
        return set()
    fixed, *ring = [_BYE] * (len(numbers) % 2) + numbers
    turns %= len(ring)
    seats = [fixed, *ring[turns:], *ring[:turns]]
    return {(min(pair), max(pair)) for pair in zip(seats, reversed(seats), strict=True)}


def _heaviest(weights: Mapping[Pair, int]) -> list[Pair]:
    """Of the largest matchings."""
    import rustworkx

    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(a, b, weight) for (a, b), weight in weights.items()])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in found)
