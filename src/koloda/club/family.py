"""A family's table never expires, and each member has a link that leads straight to their seat."""

from typing import Annotated, Any, TypedDict

from msgspec import Meta, Struct

from koloda.club.players import stored_size
from koloda.table.errors import Refusal
from koloda.table.protocol.fields import Name, Portrait

MOST_MEMBERS = 24  # at a table
MOST_LINKS = 100  # that one player has made
LARGEST_SETTINGS = 2048  # bytes


class Member(Struct):
    """What a link sets up. It is stored as JSON, so give a new field a default."""

    name: str
    portrait: int | None = None
    settings: dict[str, Any] = {}  # the page's own, such as large print


class NewMember(Struct):
    name: Name
    portrait: Portrait | None = None
    settings: dict[str, Any] = {}

    def checked(self) -> Member:
        if not self.name:
            raise Refusal("malformed", "family.no_name")
        if stored_size(self.settings) > LARGEST_SETTINGS:
            raise Refusal("too_large", "too_large", most=LARGEST_SETTINGS)
        return Member(str(self.name), self.portrait, self.settings)


class Opening(Struct):
    code: Annotated[str, Meta(max_length=200)]
    check: bool = False  # only say whose link it is


class FamilyMember(TypedDict):
    id: str
    name: str
    portrait: int | None
    settings: dict[str, Any]
    opened: bool
    code: str | None  # these three, only for whoever made the link
    link: str | None
    qr: str | None


class Welcome(TypedDict):
    name: str
    portrait: int | None
    settings: dict[str, Any]
    known: bool  # this player was the last to open it
    maker: bool  # this player made it, so is likely only looking
    seated: bool
