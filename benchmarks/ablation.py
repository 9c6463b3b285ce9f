"""What a net's strength rests on, and whether another net can exploit it. No search is used.

python benchmarks/ablation.py [nets] [house] [guesses] [exploit] [--scale X]
"""

import argparse
import math
import tempfile
from dataclasses import replace
from pathlib import Path

from koloda.bots.net.card_odds import read_seat
from koloda.bots.net.network import PAIRS
from koloda.bots.net.shipped import shipped_net
from koloda.bots.net.weights import layers_of
from koloda.bots.training.curricula import CURRICULA
from koloda.bots.training.habits import games_to_the_last_draw
from koloda.bots.training.run import Training
from koloda.engine.interface import game_after, length_of
from koloda.engine.layout import MOST_CARDS

NET = "podkidnoy-two"
SHORT_RUN, EXPLOITING, EXAM = 60_000, 300_000, 10_000  # games


def planes(first, last):
    """The rows of these sets of cards, counted in the order of `games/fool/facts.py`."""
    return slice(1 + first * MOST_CARDS, 1 + (last + 1) * MOST_CARDS)


class Trial(Training):
    """A run that saves nothing, and keeps some weights at zero."""

    solver_nodes_in_exams = 1_000
    zeros = ()  # indices into the first layer

    def __init__(self, games=1, name=NET, **changes):
        super().__init__(name, Path(tempfile.gettempdir()) / "no checkpoints", games, seed=1)
        vars(self).update(changes)

    def step(self):
        super().step()
        for part in self.zeros:
            layers_of(self.net)["first"][part] = 0

    def save_checkpoint(self):
        pass

    def finish(self):
        while not self.finished:
            self.stage()
        return self

    def against(self, rival, players=2, games=EXAM, **options):
        self.earlier, self.solver_nodes = rival, self.solver_nodes_in_exams
        score = self.score(players, options, "earlier", games)
        return f"{score:.1%} ± {1.96 * math.sqrt(score * (1 - score) / games):.1%}"


def nets(scale):
    """Short runs, each with one thing changed, against a short run with none."""
    games = round(SHORT_RUN * scale)
    usual = Trial(games).finish().net
    changes = {
        "a quarter of the width": {"zeros": [(slice(None), slice(PAIRS // 4, PAIRS))]},
        "no facts of how cards stand to each other": {"zeros": [planes(10, 17)]},
        "no facts of which cards the other seems to lack": {"zeros": [planes(4, 5)]},
        "no values from the solver": {"solver_nodes": 0},
    }
    for title, change in changes.items():
        yield f"{title}: {Trial(games, **change).finish().against(usual)}"
    shipped = Trial(net=shipped_net(NET))
    yield f"{CURRICULA[NET].games:,} games in place of {games:,}: {shipped.against(usual)}"


def house(scale):
    """The net for each house rule, against the one for the usual rules."""
    trial, games = Trial(name="podkidnoy-house", net=shipped_net("podkidnoy-house")), 2_000
    for options in (
        {"cards": 52},
        {"transfer": True},
        {"transfer": True, "show_trump": True},
        {"jokers": True},
        {"spades_only": True},
        {"draws": False},
        {"six_card_limit": False},
    ):
        yield f"{options}: {trial.against(shipped_net(NET), 2, round(games * scale), **options)}"


def guesses(scale):
    """Bits that it takes to name the other's hidden cards, four fifths of the way to the ending."""
    net, bits = shipped_net(NET), {}
    for game, seat, style in games_to_the_last_draw(net, CURRICULA[NET], 1, round(1_000 * scale)):
        game = game_after(game, length_of(game) * 4 // 5)
        hand, held = read_seat(game.view(1 - seat), seat, net.habits)[style], game.hands[seat]
        even = dict.fromkeys(hand.odds, hand.hidden / len(hand.odds))
        codes = {card.code for card in held}
        for name, chances in {"even odds": even, "the model": hand.chances()}.items():
            right = [p if card in codes else 1 - p for card, p in chances.items()]
            bits.setdefault((style, name), []).append(-sum(map(math.log2, right)))
    for (style, name), found in bits.items():
        yield f"{('the net', 'casual')[style]}, by {name}: {sum(found) / len(found):.1f} bits"


class Exploiter(Trial):
    """It starts as the shipped net, and plays nobody else."""

    opponents = {"earlier": 1}  # noqa: RUF012

    def choose_earlier(self):
        self.earlier = shipped_net(NET)


def exploit(scale):
    trial = Exploiter(round(EXPLOITING * scale))
    trial.curriculum = replace(trial.curriculum, first_rate=0.00015)
    trial.begin_as(shipped_net(NET))
    score = trial.finish().against(shipped_net(NET), games=2 * EXAM)
    yield f"after {trial.games:,} games against the shipped net alone: {score}"


def main():
    parts = {part.__name__: part for part in (nets, house, guesses, exploit)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=", ".join(parts) + "; all unless given")
    parser.add_argument("--scale", type=float, default=1, help="times the games")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")
    for name in arguments.parts or parts:
        for line in parts[name](arguments.scale):
            print(line, flush=True)


if __name__ == "__main__":
    main()
