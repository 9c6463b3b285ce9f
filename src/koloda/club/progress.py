"""A player's progress in training, as several devices add to it."""

from typing import Annotated, Any

from msgspec import Meta

MOST_MISTAKES = 500
MOST_ENTRIES = 2000
_MISTAKE = "mistake."

# An entry is when it was written, in seconds, and then what the page wants to keep.
_Number = Annotated[int, Meta(ge=0, le=2**40)]
_Word = Annotated[str, Meta(pattern=r"\A[ -~]{0,40}\Z")]
Training = dict[_Word, Annotated[list[_Number | _Word], Meta(min_length=1, max_length=6)]]


def with_verdicts(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """A puzzle that one device solved at the first try stays so, whatever help another needed."""
    kept = {key: "clean" for key in new if (old.get(key), new[key]) == ("clean", "helped")}
    return {key: verdict for key, verdict in (old | new | kept).items() if verdict is not None}


def with_latest(old: Training, new: Training) -> Training:
    """Of each entry the later stands. Past the limit, the mistakes left longest are forgotten."""

    def written(entry: list[int | str]) -> int:
        return entry[0] if isinstance(entry[0], int) else 0

    newer = {k: v for k, v in new.items() if k not in old or written(v) > written(old[k])}
    both = old | newer
    mistakes = [key for key in both if key.startswith(_MISTAKE)]
    forgotten = {*sorted(mistakes, key=lambda key: -written(both[key]))[MOST_MISTAKES:]}
    return {key: entry for key, entry in both.items() if key not in forgotten}
