"""The log, which may be shown to anyone: no token, link, password or card gets into it.

A library's line can quote what it was given, and an exception can quote anything. So a traceback
is only places and types, and whatever looks like a secret is cut from the rest.
"""

import logging
import re
import traceback
from collections.abc import Iterator

from koloda.errors import KolodaError
from koloda.server.ops import metrics

_SECRET = re.compile(
    r"(?<=://)\S*(?=@)"  # a URL's user and password
    r"|(?i:(?<=password=)(?:'[^']*'|\S+))"
    r"|[A-Za-z0-9_-]{32,}"  # a token, its hash, or a deal's secret
    r"|(?<![A-Za-z0-9_])[a-z2-9]{16}(?![A-Za-z0-9_])"  # a table or a record
    r"|\d{12,}"  # a seed, or cards as a mask
    r"|(?<!\w)(?:10|[2-9TJQKAВДКТ])[CDHS♣♦♥♠](?!\w)"
)
_ARGUMENTS = re.compile(r"[(<].*")  # asyncio names a callback with its arguments
_CLIENTS_FAULTS = ("Invalid HTTP request", "Unsupported upgrade", "Invalid UTF-8")
_LINES_A_MINUTE = 20  # from one place in the code
_MOST_CAUSES = 8


def start(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet())
    handler.addFilter(_Sparing())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("koloda").setLevel(level.upper())
    handler.setLevel(level.upper())
    logging.captureWarnings(True)


class _Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        said = record.getMessage().strip().partition("\n")[0]
        if record.name == "asyncio":
            said = _ARGUMENTS.sub("", said)
        said = "".join(letter if letter.isprintable() else "?" for letter in said[:4000])
        said = _SECRET.sub("***", said)[:1000]
        lines = [f"{self.formatTime(record)} {record.levelname} {said}"]
        if record.exc_info and record.exc_info[1]:
            lines += _trace(record.exc_info[1])
        return "\n".join(lines)


def _trace(error: BaseException) -> Iterator[str]:
    errors = [error]
    for _ in range(_MOST_CAUSES):
        if not errors:
            return
        error = errors.pop(0)
        yield f"  {type(error).__name__}{_safe_detail(error)}"
        for frame, line in traceback.walk_tb(error.__traceback__):
            yield f'    File "{frame.f_code.co_filename}", line {line}, in {frame.f_code.co_name}'
        if isinstance(error, BaseExceptionGroup):
            errors += error.exceptions
        elif cause := error.__cause__ or error.__context__:
            errors.append(cause)


def _safe_detail(error: BaseException) -> str:
    if isinstance(error, KolodaError):
        return f": {error.key}"
    if isinstance(error, OSError) and isinstance(error.errno, int):
        return f": errno {error.errno}"
    return ""


class _Sparing(logging.Filter):
    """No client can fill the disk by making one thing happen again and again."""

    def __init__(self) -> None:
        super().__init__()
        self._counts: dict[tuple[str, int], tuple[int, int]] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if str(record.msg).startswith(_CLIENTS_FAULTS):
            return False
        metrics.logged.labels(record.levelname.lower()).inc()
        place, minute = (record.pathname, record.lineno), int(record.created // 60)
        since, count = self._counts.get(place, (minute, 0))
        count = count + 1 if since == minute else 1
        self._counts[place] = (minute, count)
        return count <= _LINES_A_MINUTE
