"""Why a table says no: a code for programs, and words for people."""

from typing import Any, Literal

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


class Refusal(Exception):
    """Whatever was asked has not happened."""

    def __init__(self, code: Code, why: str | KolodaError, **params: object) -> None:
        """`why` is the engine's own refusal, or a key under `table.error` in the catalogue."""
        self.code = code
        self.why = KolodaError(f"table.error.{why}", **params) if isinstance(why, str) else why
        super().__init__(code, self.why.key)

    def to_dict(self, lang: str) -> dict[str, Any]:
        text = self.why.say(lang)
        return {"code": self.code, "text": text[:1].upper() + text[1:]}
