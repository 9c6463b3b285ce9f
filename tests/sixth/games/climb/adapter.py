"""Climb in players' words."""

from koloda.games.climb.kernel import PASS

from koloda.engine import adapter
from koloda.moves import WORDS


class Adapter(adapter.Adapter):
    words = {PASS: WORDS["pass"]}  # noqa: RUF012
    verbs = ("lay", "pass")
    places = ("table",)
