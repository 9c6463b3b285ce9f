"""Write a game as a record. docs/records.md describes the format."""

from collections.abc import Iterator, Mapping, Sequence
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
    lines = [f"{key} = {_inline(value)}" for key, value in fields.items()]
    lines += ['moves = """', *_move_lines(origin, steps), '"""', ""]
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


def _move_lines(origin: Origin, steps: Sequence[Step]) -> Iterator[str]:
    adapter = adapter_of(origin.settings.rules)
    state, _ = origin.start()
    written = []
    for seat, action, move in steps:
        group = state.rounds if adapter.line_per_round else 0
        written.append((group, move if seat == state.turn else f"{move} (seat {seat})"))
        adapter.step(state, seat, action)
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
