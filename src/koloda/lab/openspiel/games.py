"""Koloda's games and states as OpenSpiel's."""

import hashlib
from collections.abc import Callable, Mapping
from typing import Any

from koloda.cards import CARDS, Card, bits_of
from koloda.engine.game import Game
from koloda.engine.interface import is_misdealt, legal_actions, move_in, settings_of, state_of
from koloda.engine.origin import Origin
from koloda.engine.rules import AUTO, Rules, Settings, Value, read_settings
from koloda.errors import IllegalMoveError, KolodaError, quoted
from koloda.lab.encoding import encoding_at, move_of, rewards_of
from koloda.lab.encoding.kernel import kernel_action, numbered
from koloda.lab.extras import extra
from koloda.lab.openspiel.observer import Observer

with extra("openspiel"):
    import pyspiel

_BY_PLAYERS = 0  # for `cards`, in place of "auto": a parameter has one type
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


def register(rules: Rules) -> None:
    made = type(f"Spiel{rules.name.title()}", (SpielGame,), {"rules": rules})
    register_class(_game_type(rules, rules.default_players == 2), made)


def register_class(kind: Any, made: type) -> None:
    """A class, since OpenSpiel lets go of what it is given only after Python has shut down."""
    pyspiel.register_game(kind, made)


def load(settings: Settings) -> Any:
    parameters = {"players": settings.players, **settings.options}
    if parameters["cards"] not in settings.rules.option("cards").values:  # a set-up position
        del parameters["cards"]
    return pyspiel.load_game(f"koloda_{settings.rules.name}", parameters)


def _game_type(rules: Rules, two_sides: bool) -> Any:
    defaults = {
        one.name: _BY_PLAYERS if one.default == AUTO else one.default for one in rules.options
    }
    parameters = {"players": rules.default_players, **defaults}
    return game_type(f"koloda_{rules.name}", rules.title(), rules.players, two_sides, parameters)


def game_type(
    name: str, title: str, players: range, two_sides: bool, parameters: Mapping[str, Value]
) -> Any:
    kind = pyspiel.GameType
    return kind(
        short_name=name,
        long_name=title,
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kind.Information.IMPERFECT_INFORMATION,
        utility=kind.Utility.ZERO_SUM if two_sides else kind.Utility.GENERAL_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=players[-1],
        min_num_players=players[0],
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=dict(parameters),
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    rules: Rules

    def __init__(self, parameters: Mapping[str, Value] | None = None) -> None:
        options = dict(parameters or {})
        if options.get("cards") == _BY_PLAYERS:
            del options["cards"]
        settings = read_settings(self.rules, options.pop("players", None), None, options)
        two_sides = settings.players == 2 or self.rules.team(0, settings.options) is not None
        kind, cards = _game_type(self.rules, two_sides), encoding_at(settings).plan.cards
        self._describe(settings, kind, cards, parameters)

    def _describe(
        self, settings: Settings, kind: Any, outcomes: int, parameters: Mapping[str, Value] | None
    ) -> None:
        self.settings, self.encoding = settings, encoding_at(settings)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.encoding.actions),
            max_chance_outcomes=outcomes,
            num_players=settings.players,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0 if kind.utility == pyspiel.GameType.Utility.ZERO_SUM else None,
            max_game_length=self.encoding.most_moves,
        )
        super().__init__(kind, info, dict(parameters or {}))

    def new_deal(self) -> "Deal":
        return Deal(self.settings)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return len(self.settings.deck)

    def make_py_observer(self, kind: Any = None, parameters: Any = None) -> Observer:
        if isinstance(kind, dict):  # how OpenSpiel asks for the default one
            kind, parameters = None, kind
        public = kind is not None and kind.private_info == pyspiel.PrivateInfoType.NONE
        own = kind is None or kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if parameters or not (public or own) or (kind is not None and not kind.public_info):
            raise KolodaError("lab.error.observer")
        return Observer(self.encoding, kind is not None and kind.perfect_recall, public)

    def state_of(self, game: Game) -> "SpielState":
        """A state for a copy of any game at such a table. Its history starts from here."""
        given = _table(settings_of(game)) if isinstance(game, Game) else quoted(game)
        if given != (own := _table(self.settings)):
            raise KolodaError("lab.error.other_table", own=own, given=given)
        state = SpielState(self)
        state.deal.game = game.copy()
        return state

    def __reduce__(self) -> tuple[Any, ...]:
        """OpenSpiel's own way loses what a Python class adds."""
        return _revive, (str(self),)


def _revive(game: str, state: str | None = None) -> Any:
    loaded = pyspiel.load_game(game)
    return loaded if state is None else loaded.deserialize_state(state)


def _table(settings: Settings) -> str:
    """What must be alike for a game to go into a state. A position may have any cards."""
    rules = [f"{name}={value}" for name, value in settings.house_rules().items()]
    return f"{settings.rules.name}({','.join([f'players={settings.players}', *rules])})"


class Deal:
    """Chance stacks the deck card by card, from the top, and then there is a game."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.deck: tuple[Card, ...] = ()
        self.game: Game | None = None

    def __deepcopy__(self, _: object) -> "Deal":
        """OpenSpiel clones a state by `deepcopy`, which would be slow on a whole game."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), game=self.game and self.game.copy())
        return twin

    def outcomes(self) -> list[int]:
        """Of the next chance node, each as likely as the next."""
        return sorted(card.code for card in set(self.settings.deck) - set(self.deck))

    def name(self, outcome: int) -> str:
        return f"deck {CARDS[outcome]}"

    def add(self, outcome: int) -> None:
        if outcome not in (left := self.outcomes()):
            raise IllegalMoveError("lab.error.chance", action=outcome)
        self.deck += (CARDS[outcome],)
        if len(left) == 1:
            # Later chance follows from the whole deck, whose order no seat knows.
            seed = int.from_bytes(hashlib.sha256(" ".join(self.deck).encode()).digest())
            self.game = Game(Origin(self.settings, seed, self.deck))
            if is_misdealt(self.game):  # and so does the deck that is dealt in its place
                self.game = Game(Origin(self.settings, seed))


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self.deal = game.new_deal()
        self._cards = game.encoding.plan.cards

    @property
    def koloda(self) -> Game | None:
        """The game inside, once it has been dealt. Play only through `apply_action`."""
        return self.deal.game

    def current_player(self) -> int:
        if (game := self.deal.game) is None:
            return _CHANCE
        return _TERMINAL if (turn := game.turn) is None else turn

    def is_initial_state(self) -> bool:
        """OpenSpiel's own goes by the history, which a state made from a position lacks."""
        return self.deal.game is None and not self.deal.deck

    def is_terminal(self) -> bool:
        return self.current_player() == _TERMINAL

    def chance_outcomes(self) -> list[tuple[int, float]]:
        left = [] if self.deal.game else self.deal.outcomes()
        return [(outcome, 1 / len(left)) for outcome in left]

    def _legal_actions(self, player: int) -> tuple[int, ...]:
        assert self.deal.game
        return tuple(bits_of(numbered(legal_actions(self.deal.game), self._cards)))

    def _apply_action(self, action: int) -> None:
        if (game := self.deal.game) is None:
            self.deal.add(action)
        elif (
            action >= 0 and legal_actions(game) >> (meant := kernel_action(action, self._cards)) & 1
        ):
            game.play(move_in(game, meant))
        else:
            move_of(game.view(game.turn), action)  # which says why not

    def _action_to_string(self, player: int, action: int) -> str:
        if player == _CHANCE:
            return self.deal.name(action)
        meant = kernel_action(action, self._cards)
        if (game := self.deal.game) and legal_actions(game) >> meant & 1:
            return str(move_in(game, meant))
        return str(self.get_game().encoding.actions[action])

    def returns(self) -> list[float]:
        result = self.deal.game and self.deal.game.result
        return rewards_of(result) if result else [0.0] * self.deal.settings.players

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """A state that `player` cannot tell from this one. It has no history of its own."""
        state = SpielState(self.get_game())
        if game := self.deal.game:
            state.deal.game = game.view(player).sample(int(sampler() * 2**53))
        else:
            for _ in self.deal.deck:
                left = state.deal.outcomes()
                state.apply_action(left[int(sampler() * len(left)) % len(left)])
        return state

    def __reduce__(self) -> tuple[Any, ...]:
        return _revive, (str(self.get_game()), self.serialize())

    def __str__(self) -> str:
        if (game := self.deal.game) is None:
            return " ".join(["deck", *self.deal.deck])
        state = state_of(game)  # the deck as dealt or, in a position, its pack
        deck = [CARDS[code] for code in state.deck[: state.deck_size]]
        return "\n".join([game.draw(), " ".join(["deck", *deck])])
