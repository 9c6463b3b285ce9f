"""One player's running statistics at one game, which cost the same to read however long the past.

It is stored as JSON, so give a new field a default.
"""

from collections.abc import Iterable

from msgspec import Struct, field

from koloda.club.ratings import Rating
from koloda.club.results import Ending, Place, Result, with_ratings

MOST_RIVALS, MOST_DAYS = 100, 366
DAY = 24 * 60 * 60 * 1000


class Count(Struct, array_like=True):
    win: int = 0
    loss: int = 0
    draw: int = 0

    @property
    def deals(self) -> int:
        return self.win + self.loss + self.draw

    def add(self, ending: Ending) -> None:
        setattr(self, ending, getattr(self, ending) + 1)

    def __add__(self, other: "Count") -> "Count":
        return Count(self.win + other.win, self.loss + other.loss, self.draw + other.draw)


class Day(Struct, array_like=True):
    count: Count = field(default_factory=Count)
    rating: Rating | None = None  # at its end


class Tally(Struct):
    count: Count = field(default_factory=Count)
    streak: int = 0  # of wins; or of losses, below zero
    best_streak: int = 0
    rating: Rating = Rating()
    rated: int = 0  # deals
    rivals: dict[str, Count] = {}  # by `rival_key`, the latest last
    days: dict[int, Day] = {}  # since 1970, in UTC; those on which there was play
    last: int = 0  # when the latest deal ended

    def add(self, result: Result, seat: int) -> None:
        own = result.places[seat]
        day = self.days.setdefault(result.ended // DAY, Day())
        for count in (self.count, day.count):
            count.add(own.ending)
        up, down = max(self.streak, 0) + 1, min(self.streak, 0) - 1
        self.streak = {"win": up, "loss": down, "draw": 0}[own.ending]
        self.best_streak, self.last = max(self.best_streak, self.streak), result.ended
        if own.after:
            self.rating = day.rating = own.after
            self.rated += 1
        for key in dict.fromkeys(rival_key(p) for p in result.places if _are_rivals(own, p)):
            self.rivals[key] = self.rivals.pop(key, Count())
            self.rivals[key].add(own.ending)
        self._trim()

    def join(self, other: "Tally") -> None:
        """Take in the same person's play under another name. The surer rating stands."""
        self.count += other.count
        self.best_streak, self.rated = (
            max(self.best_streak, other.best_streak),
            self.rated + other.rated,
        )
        if other.last > self.last:
            self.streak, self.last = other.streak, other.last
        self.rating = min(self.rating, other.rating, key=lambda rating: rating.uncertainty)
        for key, count in other.rivals.items():
            self.rivals[key] = self.rivals.get(key, Count()) + count
        for number, day in other.days.items():
            own = self.days.get(number, Day())
            self.days[number] = Day(own.count + day.count, own.rating or day.rating)
        self._trim()

    def _trim(self) -> None:
        """The oldest days go, and of those rivals met least, the ones met longest ago."""
        while len(self.days) > MOST_DAYS:
            del self.days[min(self.days)]
        while len(self.rivals) > MOST_RIVALS:
            del self.rivals[min(list(self.rivals)[:-1], key=lambda key: self.rivals[key].deals)]


def rival_key(place: Place) -> str:
    """A person's key, or a bot's level and character."""
    return place.who or f"{place.level} {place.number}"


def _are_rivals(own: Place, other: Place) -> bool:
    if other is own or not (other.who or other.level):
        return False
    partners = own.team is not None and own.team == other.team
    return other.ending != own.ending or (own.ending == "draw" and not partners)


Tallies = dict[tuple[str, str], Tally]  # by player and game


def count_in(results: Iterable[Result], tallies: Tallies) -> list[Result]:
    """Add them in order, and give them back with their ratings.

    Practice is left out, and so is whoever had several seats, as a shared phone has.
    """
    counted = []
    for result in results:
        known = {
            who: tallies[who, result.game] for who in result.people if (who, result.game) in tallies
        }
        counted.append(with_ratings(result, {who: own.rating for who, own in known.items()}))
        for who in () if result.practice else result.people:
            if len(seats := result.seats_of([who])) == 1:
                tallies.setdefault((who, result.game), Tally()).add(counted[-1], seats[0])
    return counted
