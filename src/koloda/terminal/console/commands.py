"""The commands that can be typed at a table, in both languages."""

from typing import NamedTuple

from koloda.cards import by_word, tidy

SPELLINGS = by_word(
    {
        "help": "help ? помощь справка",
        "rules": "rules правила",
        "table": "table стол",
        "score": "score счет",
        "undo": "undo back назад отмена",
        "redo": "redo вперед",
        "hint": "hint advice совет подсказка",
        "review": "review разбор",
        "auto": "auto авто",
        "save": "save сохранить",
        "quit": "quit exit q выход выйти",
        "deal": "deal ready сдать сдавай готов готова",
        "cut": "cut снять снимаю сниму",
        "resign": "resign сдаюсь",
        "leave": "leave встать",
        "nudge": "nudge поторопить",
        "bot": "bot бот",
        "return": "return вернуться",
        "host": "host хозяин",
        "level": "level уровень",
        "yes": "yes y да д ага",
        "no": "no n нет н",
    }
)


class Command(NamedTuple):
    name: str
    argument: str = ""


def read_command(line: str) -> Command | None:
    """Only `save` has more to it, so "q h" is still the queen of hearts."""
    word, *rest = line.split(maxsplit=1) or [""]
    name = SPELLINGS.get(tidy(word[:20]))
    return Command(name, *rest) if name and (name == "save" or not rest) else None
