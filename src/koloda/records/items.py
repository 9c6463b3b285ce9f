"""Group a record's words into moves, and into cards with their covers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, repeat
from typing import NamedTuple

from koloda.records.words import (
    BEATS,
    BREAK,
    CLOSE,
    JOINS,
    LABEL,
    LINE,
    LOOSE,
    MOVE,
    SEEN,
    WITH,
    Token,
)

_LINKS = (JOINS, LOOSE, BEATS, WITH)


class Item(NamedTuple):
    token: Token
    mate: Token | None = None  # of two cards, one covers the other
    doubtful: bool = False  # or else they are just two cards
    after: str = ""  # the kind of what comes before it on its line
    adjoins: bool = False  # with not even a comma between


def items_of(tokens: Iterable[Token]) -> Iterator[Item]:
    """A phrase is what stands between two commas, names or ends of lines."""
    seat, after = None, ""
    for divides, run in groupby(tokens, lambda token: token.kind in (BREAK, LINE, LABEL)):
        if divides:
            for token in run:
                if token.kind == LABEL:
                    seat = token.seat
                after = "" if token.kind == LINE else after
            continue
        word = False  # a card that adjoins one may only say what was taken or shown
        for item in _phrase(list(run)):
            token = item.token
            if seat is not None and token.kind == SEEN and token.sightings[0].seat is None:
                token = token._replace(sightings=(token.sightings[0]._replace(seat=seat),))
            elif token.seat is None and not item.mate:
                token = token._replace(seat=seat)
            yield from repeat(item._replace(token=token, after=after, adjoins=word), token.times)
            seat, after = None, SEEN if after == SEEN and token.card else token.kind
            word = word if token.card else token.kind in (MOVE, CLOSE)


def _phrase(tokens: Sequence[Token]) -> Iterator[Item]:
    pairs, at = _pairs(tokens), 0
    while at < len(tokens):
        if at in pairs:
            mate, doubtful = pairs[at]
            yield Item(tokens[at], tokens[mate], doubtful)
            at = mate
        elif tokens[at].kind not in _LINKS:
            yield Item(tokens[at])
        at += 1


def _pairs(tokens: Sequence[Token]) -> dict[int, tuple[int, bool]]:
    """By the place of a pair's first card: that of its second, and whether it is in doubt."""
    kinds = ["card" if token.card else token.kind for token in tokens] + [""] * 3
    said = {at + 1: (at + 3, False) for at in _find(kinds, BEATS, "card", WITH, "card")}
    links = [
        at
        for link in _LINKS
        for at in _find(kinds, "card", link)
        if kinds[at + 2] == "card" or (link == JOINS and _takes(tokens[at + 2 : at + 3]))
        if not {at - 2, at, at + 2} & said.keys()
    ]
    if any(at + 2 in links for at in links) or (len(links) == 1 and _parts_sides(tokens, links[0])):
        links = []  # "7H-8H-7C", or "7H 7C - 8H 9C"
    pairs = said | {at: (at + 2, kinds[at + 1] in (LOOSE, WITH)) for at in links}
    for at in _find(kinds, BEATS, "card", "card"):  # "бью 7ч 8ч"
        if not {at - 1, at + 1, at + 2} & pairs.keys() and kinds[at + 3] != "card":
            pairs[at + 1] = at + 2, True
    return pairs


def _find(kinds: Sequence[str], *wanted: str) -> list[int]:
    return [at for at in range(len(kinds)) if tuple(kinds[at : at + len(wanted)]) == wanted]


def _takes(tokens: Sequence[Token]) -> bool:
    return any(token.move == "take" for token in tokens)


def _parts_sides(tokens: Sequence[Token], at: int) -> bool:
    """Whether a lone link has all of an attack before it, and the defence after it."""
    before = [token.card for token in tokens[: at + 1] if token.card]
    after = [token.card for token in tokens[at + 2 :] if token.card]
    if len(before) < 2 or set(before) & set(after) or len(set(before)) < len(before):
        return False
    return len(after) > 1 or tokens[at + 1].kind != JOINS
