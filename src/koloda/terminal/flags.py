"""How a house rule is written on a command line."""

from koloda.engine.rules import Option, Rules, Value


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def spelling(option: Option, value: Value) -> str:
    """Such as `--transfer`, `--no-swap-six` or `--throw-in leader`."""
    if isinstance(value, bool):
        return flag_of(option.name if value else f"no_{option.name}")
    return f"{flag_of(option.name)} {str(value).replace('_', '-')}"


def choosable(game: Rules) -> list[Option]:
    return [option for option in game.options if len(option.values) > 1]
