"""What the fuzz tests share. KOLODA_FUZZ=100 makes them a hundred times as long."""

import faulthandler
import os
import sys
from contextlib import contextmanager

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from koloda.errors import KolodaError
from koloda.locales import LANGUAGES
from koloda.table.errors import Refusal

_LENGTH = int(os.environ.get("KOLODA_FUZZ", "1"))
_HANG = 600  # seconds; an example may have to compile

edges = st.sampled_from([-1, 0, 1, 2, 5, 26, 51, 52, 53, 99, 100, 127, 128, 2**31, 2**62, -(2**63)])
letters = st.text(st.characters(exclude_categories=()), max_size=8)  # lone surrogates too
anything = st.recursive(
    st.none() | st.booleans() | edges | st.integers() | st.floats() | letters,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(letters, inner, max_size=2),
    max_leaves=4,
)


def examples(count):
    return settings(
        max_examples=count * _LENGTH,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def made_of(pieces, most=8):
    """Text that is nearly right gets further than noise does."""
    return st.lists(st.sampled_from(pieces) | letters.map(lambda s: s[:1]), max_size=most).map(
        "".join
    )


@contextmanager
def watched():
    """No signal stops a kernel, so a hang ends the whole process."""
    faulthandler.dump_traceback_later(_HANG, exit=True, file=sys.__stderr__)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


def read_or_refused(read, *given):
    """What was read; or None, if it was refused in one short line of each language."""
    try:
        with watched():
            return read(*given)
    except (KolodaError, Refusal) as error:
        why = error.why if isinstance(error, Refusal) else error
        for lang in LANGUAGES:
            assert why.say(lang).isprintable() and 5 < len(why.say(lang)) < 600
        return None


def spoil(draw, value, wrong):
    """A copy of some JSON with one part of it, at any depth, replaced, dropped or doubled."""
    if not (isinstance(value, dict | list) and value) or draw(st.integers(0, 9)) == 9:
        near = st.sampled_from([value - 1, value + 1, ~value]) if type(value) is int else wrong
        return draw(near | wrong)
    value = value.copy()
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    change = draw(st.integers(0, 9))
    if change == 9:
        del value[key]
    elif change == 8 and isinstance(value, list):
        value.insert(key, value[key])
    else:
        value[key] = spoil(draw, value[key], wrong)
    return value
