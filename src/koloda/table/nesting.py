"""How deep a message may nest: far past any that the protocol has, and far short of the stack."""

from koloda.table.refusals import Refusal

DEEPEST = 16


def check_depth(message: object) -> None:
    level = [message]
    for _ in range(DEEPEST):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else _items(outer))
            if isinstance(inner, dict | list)
        ]
        if not level:
            return
    raise too_deep()


def too_deep() -> Refusal:
    return Refusal("malformed", "limit.nesting", most=DEEPEST)


def _items(value: object) -> list[object]:
    return value if isinstance(value, list) else []
