"""A series of Podkidnoy: once there is a fool, the lowest trump no longer leads."""

from collections.abc import Mapping

from koloda.engine.rules import Value
from koloda.games.fool.series import FoolSeries


class PodkidnoySeries(FoolSeries):
    def options(
        self, chosen: Mapping[str, Value], fool: str | None, drawn: bool
    ) -> Mapping[str, Value]:
        if fool is not None and not drawn and chosen["first_lead"] == "lowest_trump":
            return {**chosen, "first_lead": "out_of_fool"}
        return chosen


RULE = PodkidnoySeries()
