"""Points, tie-breaks and places."""

from collections import defaultdict

from msgspec import Struct

from koloda.club.tournaments.state import POINTS, Entrant, System, Tournament

# Where all play all, two with the same points have the same Buchholz.
TIE_BREAKS: dict[System, tuple[str, ...]] = {
    "swiss": ("buchholz", "berger", "wins"),
    "all": ("berger", "wins"),
}


class Line(Struct):
    entrant: Entrant
    points: float
    buchholz: float  # the sum of the opponents' points
    berger: float  # Sonneborn–Berger: each opponent's points, times the result against them
    wins: int
    place: int = 0  # shared by those whom nothing tells apart


def standings(tournament: Tournament) -> list[Line]:
    """The best first. A bye is no game, so it adds nothing to a tie-break."""
    points: dict[int, float] = defaultdict(float)
    games: dict[int, list[tuple[int, float]]] = defaultdict(list)
    for pairing in tournament.pairings:
        if pairing.result is None:
            continue
        first, second = POINTS[pairing.result]
        points[pairing.first] += first
        if pairing.second is not None:
            points[pairing.second] += second
            games[pairing.first].append((pairing.second, first))
            games[pairing.second].append((pairing.first, second))

    def line_of(entrant: Entrant) -> Line:
        own = games[entrant.number]
        return Line(
            entrant,
            points[entrant.number],
            buchholz=sum(points[other] for other, _ in own),
            berger=sum(points[other] * score for other, score in own),
            wins=sum(score == 1 for _, score in own),
        )

    def merit(line: Line) -> list[float]:
        return [getattr(line, name) for name in ("points", *TIE_BREAKS[tournament.terms.system])]

    lines = sorted(map(line_of, tournament.listed), key=merit, reverse=True)
    for at, line in enumerate(lines):
        line.place = lines[at - 1].place if at and merit(line) == merit(lines[at - 1]) else at + 1
    return lines
