"""`koloda solve`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from koloda.cli import house_rules
from koloda.cli.common import Json, Lang, announce_compiling, print_json
from koloda.errors import KolodaError, whole_number
from koloda.games import rules

Command = house_rules.GameCommand


def command(
    context: typer.Context,
    source: Annotated[str, typer.Argument(metavar="FILE|GAME", help="cli.solve.source")],
    hand: Annotated[list[str] | None, typer.Option(metavar="CARDS", help="cli.solve.hand")] = None,
    trump: Annotated[str | None, typer.Option(metavar="SUIT", help="cli.solve.trump")] = None,
    move: Annotated[int | None, typer.Option(metavar="N", help="cli.solve.move")] = None,
    positions: Annotated[int | None, typer.Option(metavar="N", help="cli.solve.positions")] = None,
    as_json: Json = False,
    lang: Lang = "",
) -> None:
    from koloda.bots.solver.solution import POSITIONS, solve
    from koloda.records import load
    from koloda.start import setup
    from koloda.terminal.console.screen import Screen
    from koloda.terminal.reports.solution import show_solution

    announce_compiling()
    if hand and move is None:
        options: dict[str, Any] = house_rules.given(context, rules(source))
        game = setup(source, hand, trump=trump, leader=0, **options)
    elif hand or trump or house_rules.any_given(context):
        raise KolodaError("cli.solve.error.source")
    else:
        game = load(Path(source))
        made = len(game.moves)
        for _ in range(0 if move is None else made - whole_number("--move", move, 0, made)):
            game.undo()
    solution = solve(game, POSITIONS if positions is None else positions)
    if as_json:
        print_json(solution.to_dict())
    else:
        show_solution(Screen(lang), game, solution)
