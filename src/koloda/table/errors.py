"""Why a table says no, with a code for programs and words for people; and how a store fails."""

from typing import Literal

from koloda.errors import KolodaError

Code = Literal[
    "malformed",
    "protocol",
    "token",
    "forbidden",
    "not_found",
    "refused",
    "illegal",
    "outdated",
    "too_large",
    "too_fast",
    "unavailable",
]
_STATUS = {
    "malformed": 400,
    "token": 401,
    "forbidden": 403,
    "not_found": 404,
    "too_large": 413,
    "too_fast": 429,
    "unavailable": 503,
}
_REFUSED = 409


class Refusal(Exception):
    """Whatever was asked has not happened."""

    def __init__(self, code: Code, why: str | KolodaError, **params: object) -> None:
        """`why` is the engine's own refusal, or a key under `table.error` in the catalogue."""
        self.code = code
        self.why = KolodaError(f"table.error.{why}", **params) if isinstance(why, str) else why
        super().__init__(code, self.why.key)

    @property
    def status(self) -> int:
        """Over HTTP."""
        return _STATUS.get(self.code, _REFUSED)

    def say(self, lang: str) -> str:
        text = self.why.say(lang)
        return text[:1].upper() + text[1:]

    def to_dict(self, lang: str) -> dict[str, str]:
        return {"code": self.code, "text": self.say(lang)}


class StoreError(Exception):
    """The store could not be read or written."""


class VersionConflict(StoreError):
    """The stored table is no longer the one in memory, or has counted this message already."""


class UncertainWrite(StoreError):
    """The store fell silent as it wrote, so the change may have been stored."""


class TableGone(StoreError):
    """The table is not stored, or no longer."""


def refusal_of(error: Refusal | StoreError) -> Refusal:
    return error if isinstance(error, Refusal) else Refusal("unavailable", "store")
