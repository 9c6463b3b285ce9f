"""Brings a table of two people to a wanted position over the socket, far faster than by tapping."""

from collections.abc import Callable
from typing import Any

from serving import Client, Server

from browser.phone import Json, Phone

Deal = Callable[[Json], object]


def reach(
    server: Server, phone: Phone, game: str, wanted: Deal, **fields: Any
) -> tuple[Client, Json]:
    """Leaves `phone` in Masha's seat, asked to move. Gives Petya's client and Masha's deal."""
    masha, petya = server.client(phone.token), server.client()
    table = masha.open_table(game, name="Masha", strict=True, pace="instant", **fields)
    masha.join(table)
    petya.join(table)
    petya.ask("sit", name="Petya")
    for _ in range(5000):
        if masha.catch_up()["version"] != petya.catch_up()["version"]:
            continue
        if masha.state["table"]["status"] in ("lobby", "over"):
            masha.ask("deal")
        elif masha.deal["asked"] and wanted(masha.deal):
            deal = masha.deal
            masha.close()
            phone.sit_at(table)
            phone.wait_for_turn()
            return petya, deal
        elif masha.deal["view"]:
            mover = masha if masha.view["turn"] == masha.view["seat"] else petya
            mover.move(*_most_cards(mover.deal))
    raise AssertionError("the position never came up")


def _most_cards(deal: Json) -> list[str]:
    """A pair if there is one to lead, so that defenders meet more than one card."""
    legal = deal["view"]["legal_moves"]
    if deal["view"]["phase"] == "lead" and deal["game"] == "podkidnoy":
        for card in legal:
            if more := deal["picks"][card]["more"]:
                return [card, more[0]]
    return ["done"] if "done" in legal else legal[:1]


def unbeaten(deal: Json) -> list[Json]:
    return [pair for pair in deal["view"]["table"]["pairs"] if not pair["cover"]]


def can_beat(deal: Json) -> bool:
    pairs = unbeaten(deal)
    return deal["view"]["phase"] == "defend" and len(pairs) == 1 and bool(pairs[0]["covers"])
