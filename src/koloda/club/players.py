"""A person, whatever device they are on, and the codes by which a device joins them."""

import hashlib
import secrets
from contextlib import suppress
from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.json import decode, encode
from msgspec.structs import replace

from koloda.club.progress import MOST_ENTRIES, Training, with_latest, with_verdicts
from koloda.table.errors import Refusal
from koloda.table.protocol.fields import Name, Portrait

CODE_SECONDS = 300
MOST_DEVICES = 20
MOST_MERGED = 200  # players that have become one
MOST_SHUNNED = 500  # muted, and again blocked
LARGEST_DATA = 64 * 1024  # bytes, of settings and puzzles together
_DIGITS = 12  # about 40 bits, which any keyboard can type

PlayerId = Annotated[str, Meta(pattern=r"\A[a-z2-9]{16}\Z")]
PlayerIds = Annotated[list[PlayerId], Meta(max_length=MOST_SHUNNED)]


class Profile(Struct, frozen=True, omit_defaults=True):
    """What a player has chosen. It is stored as JSON, so give a new field a default."""

    name: str = ""
    portrait: int | None = None
    public: bool = False
    settings: dict[str, Any] = {}  # these three are the page's own
    puzzles: dict[str, Any] = {}
    training: Training = {}
    muted: tuple[str, ...] = ()
    blocked: tuple[str, ...] = ()
    name_locked: bool = False  # these two are the word of the server's owner
    banned: bool = False


class Identity(Struct, frozen=True):
    """Who a token is. A key is what a table calls a seat's owner."""

    holder: str  # the token's hash
    key: str  # at first the same
    aliases: tuple[str, ...] = ()  # the keys of players who have been merged into this one
    profile: Profile = Profile()

    @property
    def keys(self) -> tuple[str, ...]:
        return self.key, *self.aliases


class Edit(Struct, kw_only=True):
    """The body of `PATCH /api/me`. Each part adds to what is there, so no device undoes another."""

    name: Name | UnsetType = UNSET
    portrait: Portrait | UnsetType | None = UNSET
    public: bool | UnsetType = UNSET
    settings: dict[str, Any] = {}  # a null removes one
    puzzles: dict[str, Any] = {}
    training: Training = {}
    mute: PlayerIds = []
    unmute: PlayerIds = []
    block: PlayerIds = []
    unblock: PlayerIds = []


class Joining(Struct):
    """The body of `POST /api/me/devices`."""

    code: Annotated[str, Meta(max_length=200)]
    check: bool = False  # only say whose it is


def edited(old: Profile, edit: Edit) -> Profile:
    name = old.name if edit.name is UNSET else str(edit.name)
    if old.name_locked and name != old.name:
        raise Refusal("forbidden", "club.name_locked")
    new = replace(
        old,
        name=name,
        portrait=old.portrait if edit.portrait is UNSET else edit.portrait,
        public=old.public if edit.public is UNSET else edit.public,
        settings={k: v for k, v in (old.settings | edit.settings).items() if v is not None},
        puzzles=with_verdicts(old.puzzles, edit.puzzles),
        training=with_latest(old.training, edit.training),
        muted=tuple(p for p in dict.fromkeys((*old.muted, *edit.mute)) if p not in edit.unmute),
        blocked=tuple(
            p for p in dict.fromkeys((*old.blocked, *edit.block)) if p not in edit.unblock
        ),
    )
    if max(len(new.muted), len(new.blocked)) > MOST_SHUNNED:
        raise Refusal("refused", "club.shunned", most=MOST_SHUNNED)
    if stored_size([new.settings, new.puzzles]) > LARGEST_DATA and (edit.settings or edit.puzzles):
        raise Refusal("too_large", "club.data", kib=LARGEST_DATA // 1024)
    if len(new.training) > MOST_ENTRIES and new.training.keys() - old.training.keys():
        raise Refusal("too_large", "club.training", most=MOST_ENTRIES)
    return new


def stored_size(settings: object) -> int:
    """Refuse what could not be read back: half of an emoji, NaN, or a number that is too long."""
    with suppress(ValueError):
        if decode(text := encode(settings)) == settings:
            return len(text)
    raise Refusal("malformed", "field", name="settings")


def merged(own: Profile, other: Profile) -> Profile:
    """Where both have chosen, `own` stands. A sanction on either holds for both."""
    named = other if other.name_locked or not own.name else own
    return Profile(
        name=named.name,
        portrait=other.portrait if own.portrait is None else own.portrait,
        public=own.public,
        settings=other.settings | own.settings,
        puzzles=with_verdicts(other.puzzles, own.puzzles),
        training=with_latest(own.training, other.training),
        muted=tuple(dict.fromkeys(own.muted + other.muted))[:MOST_SHUNNED],
        blocked=tuple(dict.fromkeys(own.blocked + other.blocked))[:MOST_SHUNNED],
        name_locked=named.name_locked,
        banned=own.banned or other.banned,
    )


def new_key() -> str:
    return secrets.token_hex(32)


def new_code() -> str:
    return f"{secrets.randbelow(10**_DIGITS):0{_DIGITS}}"


def new_secret() -> str:
    """For a recovery link or a cookie."""
    return secrets.token_hex(20)


def digest(code: str) -> str:
    """All that is kept of a code or a secret, however it was spaced as it was typed."""
    plain = "".join(c for c in code.lower() if c.isalnum())
    return hashlib.sha256(plain.encode()).hexdigest()
