"""Write a game as a record. docs/records.md describes the format."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

import tomli_w

from koloda.engine.adapter import adapter_of
from koloda.engine.knowledge import Step
from koloda.engine.origin import Origin
from koloda.errors import RecordError, quoted

FORMAT = 1
_WIDTH = 80
_LARGEST_INTEGER = 2**63 - 1  # that TOML promises


def write_record(origin: Origin, steps: Sequence[Step], notes: Mapping[str, Any]) -> str:
    return text_of(header_of(origin), lines_of(_written(origin, steps)), notes)


def header_of(origin: Origin) -> dict[str, Any]:
    settings = origin.settings
    fields: dict[str, Any] = {
        "format": FORMAT,
        "game": settings.rules.name,
        "players": settings.players,
        "dealer": settings.dealer,
        **settings.house_rules(),
        "seed": origin.seed if origin.seed <= _LARGEST_INTEGER else hex(origin.seed),
    }
    if origin.position:
        fields |= origin.position.to_dict()
    else:
        fields["deck"] = " ".join(origin.dealt() or ())
    return fields


def text_of(fields: Mapping[str, Any], moves: Iterable[str], notes: Mapping[str, Any]) -> str:
    lines = [f"{key} = {_inline(value)}" for key, value in fields.items()]
    lines += ['moves = """', *moves, '"""', ""]
    if notes:
        try:
            lines.append(tomli_w.dumps({"notes": notes}))
        except (TypeError, ValueError) as error:
            raise RecordError("error.record.notes", reason=quoted(str(error))) from error
    return "\n".join(lines)


def _inline(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"x": value}).removeprefix("x = ").strip()


def _written(origin: Origin, steps: Sequence[Step]) -> Iterator[tuple[int, str]]:
    adapter = adapter_of(origin.settings.rules)
    state, _ = origin.start()
    for seat, action, move in steps:
        group = state.rounds if adapter.line_per_round else 0
        yield group, move if seat == state.turn else f"{move} (seat {seat})"
        adapter.step(state, seat, action)


def lines_of(written: Iterable[tuple[int, str]]) -> Iterator[str]:
    """Each move comes with a number, and a new number starts a line."""
    for _, moves in groupby(written, lambda pair: pair[0]):
        line = ""
        for move, same in groupby(move for _, move in moves):
            times = sum(1 for _ in same)
            for word in [f"{move} x {times}"] if times > 3 else [move] * times:
                if len(line) + len(word) > _WIDTH:
                    yield line.rstrip()
                    line = ""
                line += word + ", "
        yield line.removesuffix(", ")
