"""The messages that change a table, and who may send them."""

from collections.abc import Callable

from koloda.table import coaching, dealing, playing, practice, seating
from koloda.table.draft import Draft, Room
from koloda.table.messages import Message
from koloda.table.refusals import Refusal
from koloda.table.state import State

Command = Callable[[Draft, str, Message], None]

IN_A_DEAL: dict[str, Command] = {
    "move": playing.move,
    "withdraw": playing.withdraw,
    "give_up": playing.give_up,
    "stand_in": playing.stand_in,
    "forward": playing.forward,
    "take_back": coaching.take_back,
}
_THE_HOSTS: dict[str, Command] = {
    "setup": seating.setup,
    "seat": seating.set_seat,
    "swap_seats": seating.swap_seats,
    "host": seating.pass_hosting,
}
COMMANDS: dict[str, Command] = {
    **IN_A_DEAL,
    **_THE_HOSTS,
    "sit": seating.sit,
    "rename": seating.rename,
    "leave": seating.leave,
    "claim_host": seating.claim_host,
    "deal": dealing.ask_for_deal,
    "cut": dealing.cut,
    "entropy": dealing.contribute,
}


def open_table(who: str, asked: Message) -> State:
    if "from" in asked:
        return practice.open_table(who, asked, asked["from"])
    state = seating.new_table(who, asked)
    if asked.get("start"):
        dealing.announce(state)
    return state


def obey(draft: Draft, who: str, message: Message) -> None:
    if message["type"] in _THE_HOSTS and who != draft.state.host:
        raise Refusal("forbidden", "not_host")
    COMMANDS[message["type"]](draft, who, message)


def allowed(state: State, room: Room, who: str) -> list[str]:
    """The messages about the table that would work now."""
    places, member = state.seats_of(who), who in state.members
    works = {
        "sit": seating.place_for_newcomer(state) is not None,
        "leave": member,
        "say": bool(places),
        "setup": who == state.host,
        "deal": member and state.between_deals,
        "cut": any(dealing.may_cut(state, place) for place in places),
        "claim_host": bool(places) and room.host_gone,
    }
    return [name for name, does in works.items() if does]
