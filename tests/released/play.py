"""What a seed gives: the shuffle, the games of simple bots, and what an agent observes."""

import zlib

import numpy as np

import koloda

TABLES = [
    ("akulina", {}),
    ("akulina", {"players": 3, "cards": 52, "pairs": "colour", "opening_round": False}),
    ("nine", {}),
    ("nine", {"players": 6, "cards": 52, "opens": "9D", "ends": "one_left"}),
    ("podkidnoy", {}),
    ("podkidnoy", {"players": 3, "transfer": True, "cards": 24, "first_discard_five": True}),
    ("podkidnoy", {"players": 4, "teams": True, "transfer": True, "throw_in": "neighbours"}),
    ("podkidnoy", {"players": 6, "cards": 52, "six_card_limit": False, "first_lead": "at_fool"}),
    ("prostoy", {}),
    ("prostoy", {"players": 3, "takes": "unbeaten", "first_lead": "at_fool"}),
    ("drunkard", {"cards": 24, "pickup": "as_played"}),
    ("drunkard", {"players": 4, "face_down": 2, "six_beats_ace": True}),
]
_MOST_MOVES = 150


def label(name, table):
    return " ".join([name, *(f"{key}={value}" for key, value in table.items())])


def _digest(arrays):
    """Of the numbers, and of their type."""
    whole = np.stack(arrays)
    return f"{whole.dtype} {whole.shape} {zlib.crc32(whole.astype('<i4').tobytes()):08x}"


def _played(game, level):
    bot = koloda.bot(level, seed=3)
    while game.result is None and len(game.moves) < _MOST_MOVES:
        game.play(bot.choose(game.view(game.turn)))
        yield game


def games(name, table):
    found = {"decks": [" ".join(koloda.new(name, seed=s, **table).deck) for s in (0, 2**256 - 1)]}
    for seed, level in enumerate(("random", "novice", "casual")):
        game = koloda.new(name, seed=seed, **table)
        views = [
            game.view(seat).to_dict()
            for _ in _played(game, level)
            if len(game.moves) % 20 == 5
            for seat in (0, None)
        ]
        found[level] = {
            "moves": ", ".join(f"{seat} {move}" for seat, move in game.moves),
            "result": game.result and game.result.to_dict(),
            "views": views,
            "events": [event.to_dict() for event in game.view(1).events()[:60]],
        }
    series = koloda.Series(name, seed=4, **table)
    for loser in (0, 1, 1):
        game = series.deal()
        found.setdefault("series", []).append([game.dealer, game.turn, " ".join(game.deck)])
        series.concede(game, loser)
    stats = koloda.simulate(name, games=20, bots="casual", seed=5, workers=1, **table)
    totals = ("moves", "rounds", "wins", "losses", "draws", "stalled")
    return found | {"simulated": {total: getattr(stats, total) for total in totals}}


def observations(name, table):
    from koloda.lab.batch import Batch
    from koloda.lab.encoding import encoding, move_of, observe
    from koloda.lab.pettingzoo import env

    game = koloda.new(name, seed=6, **table)
    layout, seen, moves = encoding(name, game.players), [], []
    for _ in _played(game, "random"):
        if len(game.moves) % 3 == 0 or game.result:
            seen += [observe(game.view(seat)) for seat in dict.fromkeys((0, game.turn or 0))]
            view, mask = game.view(game.turn or 0), seen[-1][1]
            moves.append(", ".join(f"{a} {move_of(view, int(a))}" for a in mask.nonzero()[0]))

    batch = Batch(name, size=4, seed=7, **table)
    steps = [batch.reset()]
    steps += [batch.step(batch.choose(level)) for level in ("random", "casual") * 100]

    agents, lasts = env(name, **table), []
    agents.reset(seed=8)
    for agent in agents.agent_iter(20):
        shown, _, over, *_ = agents.last()
        lasts.append(f"{agent} {_digest([shown['observation']])} {_digest([shown['action_mask']])}")
        agents.step(None if over else int(shown["action_mask"].argmax()))

    return {
        "actions": ", ".join(map(str, layout.actions)),
        "high": _digest([layout.high]),
        "fields": {
            field: [part.start, part.stop, _digest([numbers[part] for numbers, _ in seen])]
            for field, part in layout.fields.items()
        },
        "masks": _digest([mask for _, mask in seen]),
        "moves": moves,
        "batch": {
            part: _digest([getattr(step, part) for step in steps])
            for part in ("observations", "masks", "turns", "rewards", "done")
        },
        "pettingzoo": lasts,
        "openspiel": _in_openspiel(name, table),
    }


def _in_openspiel(name, table):
    import pyspiel

    import koloda.lab.openspiel  # noqa: F401

    game = pyspiel.load_game(f"koloda_{name}", table)
    state, made = game.new_initial_state(), 0
    while made < 8 and not state.is_terminal():
        made += not state.is_chance_node()
        actions = state.legal_actions()
        state.apply_action(actions[len(actions) // 3])
    return {
        "parameters": game.get_parameters(),
        "actions": game.num_distinct_actions(),
        "history": " ".join(map(str, state.history())),
        "information": state.information_state_string(1),
        "tensor": _digest([state.observation_tensor(1)]),
    }


def everything():
    return {
        label(*table): {"games": games(*table), "observations": observations(*table)}
        for table in TABLES
    }
