"""The games as PettingZoo AEC environments. docs/lab.md is the manual."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from koloda.engine.game import Game, View
from koloda.engine.origin import Origin
from koloda.engine.rules import Settings, read_settings
from koloda.engine.seeds import derive, read_seed
from koloda.errors import IllegalMoveError, KolodaError, quoted, suggestion
from koloda.games import rules
from koloda.lab.encoding import encoding, move_of, observe, rewards_of
from koloda.lab.extras import extra

with extra("pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv

__all__ = ["Environment", "env"]

RENDER_MODES = ("ansi", "human")


def env(
    game: str,
    players: int | None = None,
    *,
    render_mode: str | None = None,
    dealer: int | None = None,
    **options: object,
) -> "Environment":
    """One table, whose agents are `player_0`, `player_1` and so on."""
    if render_mode is not None and render_mode not in RENDER_MODES:
        value, hint = quoted(render_mode), suggestion(render_mode, RENDER_MODES)
        raise KolodaError("lab.error.value", name="render_mode", value=value, hint=hint)
    return Environment(read_settings(rules(game), players, dealer, options), render_mode)


class Environment(AECEnv):  # type: ignore[misc]
    """Made by `env`. It checks calls itself, so PettingZoo's wrappers would only slow it."""

    def __init__(self, settings: Settings, render_mode: str | None) -> None:
        super().__init__()
        self.metadata = {
            "name": f"koloda_{settings.rules.name}_v0",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self.encoding = encoding(settings.rules.name, settings.players, **settings.options)
        self.possible_agents = [f"player_{seat}" for seat in range(settings.players)]
        self.agents: list[str] = []
        self.observation_spaces = {agent: self._space() for agent in self.possible_agents}
        self.action_spaces = {
            agent: spaces.Discrete(len(self.encoding.actions)) for agent in self.possible_agents
        }
        self._settings = settings
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._game: Game | None = None

    def _space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(0, self.encoding.high, dtype=np.int8),
            action_mask=spaces.Box(0, 1, (len(self.encoding.actions),), np.int8),
        )

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    @property
    def game(self) -> Game:
        """With every hand, for the program that owns the table. Play only through `step`."""
        if self._game is None:
            raise KolodaError("lab.error.reset")
        return self._game

    def view(self, agent: str) -> View:
        """What an agent's observation is made from, and what a Koloda bot would choose by."""
        if agent not in self._seats:
            hint = suggestion(None, self._seats)
            raise KolodaError("lab.error.value", name="agent", value=quoted(agent), hint=hint)
        return self.game.view(self._seats[agent])

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """A seed gives the deal of `koloda.new`, and those of later resets. `options` is unused."""
        if seed is None and self._game is not None:
            seed = derive(self._game.seed, "next episode")
        game = Game(Origin(self._settings, read_seed(seed)))
        while game.turn is None:  # in Akulina the deal can settle the game
            game = Game(Origin(self._settings, derive(game.seed, "next episode")))
        self._game = game
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[game.turn]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        observation, mask = observe(self.view(agent))
        return {"observation": observation, "action_mask": mask}

    def step(self, action: int | None) -> None:
        """An illegal action is refused with its reason, and changes nothing."""
        game = self.game
        if game.turn is None:
            if action is not None or not self.agents:
                raise IllegalMoveError("illegal.over")
            self._was_dead_step(None)
            return
        game.play(move_of(game.view(game.turn), action))  # type: ignore[arg-type]
        if result := game.result:
            self.rewards = dict(zip(self.agents, rewards_of(result), strict=True))
            self._cumulative_rewards = self.rewards.copy()
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {
                agent: {"place": place, "stalled": result.stalled}
                for agent, place in zip(self.agents, result.places, strict=True)
            }
        self.agent_selection = self.agents[game.turn or 0]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table with every hand open: printed for "human", and otherwise given back."""
        text = self.game.draw(names=self.possible_agents)
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """Nothing is held open."""
