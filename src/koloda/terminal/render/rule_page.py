"""The rulebook on a screen, and as the Markdown of docs/rules.

`python -m koloda.terminal.render.rule_page docs/rules` writes those pages again.
"""

import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

from koloda import rulebook
from koloda.engine.rules import Option, Rules
from koloda.games import GAMES, rules
from koloda.locales import say
from koloda.terminal.console.screen import Screen
from koloda.terminal.render.house_rules import choosable, set_flag, spelling


def _facts(page: rulebook.Page, lang: str) -> list[str]:
    others = [name for name in page["aliases"] if name != page["title"]]
    return [say("rules.players", lang, **page["players"]), say("rules.aliases", lang, names=others)]


def _choices(option: Option, lang: str) -> Iterator[tuple[str, str]]:
    for value in option.values:
        label = option.describe(value, lang)
        usual = say("rules.default", lang, value=label)
        yield spelling(option, value), usual if value == option.default else label


def show_games(screen: Screen, numbered: bool = False) -> None:
    for number, game in enumerate(map(rules, GAMES), 1):
        title = screen.text(f"{number}) " * numbered, "bold cyan")
        title += screen.text(game.title(screen.lang), "bold")
        about = screen.words(
            "terminal.game.about", name=game.name, least=game.players[0], most=game.players[-1]
        )
        screen.line(title + screen.text(f"  {about}", "not bold dim default"), indent=2)
        screen.paragraph(game.blurb(screen.lang), indent=5)


def show_rule_sets(screen: Screen, game: Rules, numbered: bool = False) -> None:
    for number, named in enumerate(game.rule_sets, 1):
        title = screen.text(f"{number}) " * numbered, "bold cyan")
        title += screen.text(named.title(screen.lang), "bold")
        screen.line(title + screen.text(f"  {set_flag(named)}", "not bold dim default"), indent=2)
        screen.paragraph(named.help(screen.lang), indent=5)


def show_rules(screen: Screen, game: str) -> None:
    page = rulebook.page(game, screen.lang)
    screen.heading(page["title"])
    for line in (page["blurb"], *_facts(page, screen.lang)):
        screen.paragraph(line)
    for section in page["sections"]:
        screen.line()
        screen.line(section["heading"], "bold")
        for paragraph in section["paragraphs"]:
            screen.paragraph(paragraph)
            screen.line()
    if rules(game).rule_sets:
        screen.say("rules.sets", "bold")
        show_rule_sets(screen, rules(game))
        screen.line()
    screen.say("rules.options", "bold")
    for option in choosable(rules(game)):
        screen.paragraph(f"{option.label(screen.lang)}. {option.help(screen.lang)}")
        choices = _choices(option, screen.lang)
        screen.grid([(screen.text(f"  {flag}", "cyan"), label) for flag, label in choices])
        screen.line()


def markdown(game: str) -> str:
    page = rulebook.page(game)
    blocks = [f"# {page['title']}", page["blurb"], textwrap.fill(" ".join(_facts(page, "en")), 100)]
    blocks.append(f"```sh\nkoloda play {game}\nkoloda rules {game} --lang ru\n```")
    for section in page["sections"]:
        blocks.append(f"## {section['heading']}")
        blocks += [textwrap.fill(paragraph, 100) for paragraph in section["paragraphs"]]
    if sets := rules(game).rule_sets:
        table = ["| Set | Flag | Short for | How it is played |", "|---|---|---|---|"]
        for named in sets:
            chosen = [spelling(rules(game).option(n), v) for n, v in named.options.items()]
            same = f"`{' '.join(chosen)}`" if chosen else "the defaults"
            table.append(f"| {named.title()} | `{set_flag(named)}` | {same} | {named.help()} |")
        blocks += [f"## {say('rules.sets')}", "\n".join(table)]
    table = ["| House rule | Keyword | Flags | What it changes |", "|---|---|---|---|"]
    for option in choosable(rules(game)):
        flags = "<br>".join(f"`{flag}` {label}" for flag, label in _choices(option, "en"))
        table.append(f"| {option.label()} | `{option.name}` | {flags} | {option.help()} |")
    blocks += [f"## {say('rules.options')}", "\n".join(table)]
    blocks.append(f"<!-- Written by `python -m {__spec__.name} docs/rules`; do not edit. -->")
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    for name in GAMES:
        Path(sys.argv[1], f"{name}.md").write_text(markdown(name), encoding="utf-8", newline="\n")
