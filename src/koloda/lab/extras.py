"""Libraries that Koloda installs only when asked."""

from collections.abc import Iterator
from contextlib import contextmanager

from koloda.errors import KolodaError


class MissingExtraError(KolodaError, ImportError):
    """Still an ImportError, for programs that try an import and go on without it."""


@contextmanager
def extra(name: str) -> Iterator[None]:
    """Around the imports that this extra makes possible."""
    try:
        yield
    except ModuleNotFoundError as error:
        module = (error.name or name).partition(".")[0]
        raise MissingExtraError("lab.error.extra", module=module, extra=name) from None
