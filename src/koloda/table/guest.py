"""One connection to a table."""

from collections.abc import Callable
from dataclasses import dataclass

from koloda.table.messages import Message
from koloda.table.state import Deal


@dataclass(eq=False)
class Guest:
    who: str  # the hash of its token
    send: Callable[[Message], None]  # never waits
    dismiss: Callable[[], None]  # closes the connection, for it to come back
    lang: str = "en"
    packed: bool = False
    looking: tuple[int, int | None] | None = None  # the deal's number, and the seat asked for
    told: tuple[int, int | None, int] | None = None  # the deal, seat and next move not yet told
    spoke_at: float = float("-inf")
    frame: tuple[object, Message] | None = None  # what `show` keeps, and what it was made of

    def seat_in(self, deal: Deal) -> int | None:
        """The one hand that it is shown. A shared phone shows none until asked."""
        own = deal.seats_of(self.who)
        if self.looking and self.looking[0] == deal.number and self.looking[1] in (*own, None):
            return self.looking[1]
        return own[0] if len(own) == 1 else None
