"""A solved ending."""

from koloda.bots.solver.solution import Solution
from koloda.engine.game import Game
from koloda.terminal.console.screen import Screen
from koloda.terminal.render.narration import narrate


def show_solution(screen: Screen, game: Game, solution: Solution) -> None:
    lang = screen.lang
    names = [screen.words("seat", seat=seat) for seat in range(game.players)]
    title, *table = game.draw(lang, names).splitlines()
    screen.heading(title)
    for line in table:
        screen.line(line, indent=2)
    screen.line()
    screen.say(f"solve.value.{solution.value}", "bold", name=names[solution.seat])
    rows = [
        (screen.words(f"solve.moves.{value}"), ", ".join(moves))
        for value in (1, 0, -1)
        if (moves := [move.say(lang) for move, own in solution.values.items() if own == value])
    ]
    screen.grid(rows)
    screen.heading(screen.words("solve.line"))
    ahead = game.copy()
    for seat, move in solution.line:
        ahead.play(move, seat)
    narrate(screen, game.rules, ahead.events(since=len(game.moves) + 1), names, None)
    screen.line()
    screen.line(ahead.view(None).headline(lang, names), "bold")
