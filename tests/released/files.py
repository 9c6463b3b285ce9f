"""What people keep on disk: records, and the terminal's saves."""

import json
import re
import tomllib

import koloda

from .commands import koloda_command
from .pins import load
from .play import TABLES, label

_POSITIONS = {
    "podkidnoy": {
        "hands": ["7H 7C KS", "8H 9C 6D"],
        "pack": "AD 6S",
        "leader": 0,
        "transfer": True,
    },
    "prostoy": {"hands": ["7H 7C KS", "8H 9C 6D", ""], "trump": "S", "out": [2], "round": 9},
    "nine": {"hands": ["10H 8H", "JH 9S", "7H 8S"], "table": "9H", "leader": 0},
    "akulina": {"hands": ["QS 7H 8H", "7C 8C"], "leader": 1},
    "drunkard": {"hands": ["7H AS 9D", "7C 6S KD"]},
}
# For each save, what began it, and the deals that are played before the one that is left.
_SITTINGS = {
    "durak --transfer --cards 24 --names Маша --bots novice,casual": 2,
    "prostoy --names Masha,Petya": 1,
    "nine --players 4 --opens 9D": 1,
    "akulina --players 3": 1,
    "drunkard --cards 24 --face-down 1": 0,
}


def opened(record):
    game = koloda.load(record)
    return {
        "hands": [" ".join(hand) for hand in game.hands],
        "moves": ", ".join(f"{seat} {move}" for seat, move in game.moves),
        "view": game.view(0).to_dict(),
        "notes": game.notes,
        "written again": tomllib.loads(game.record()),
    }


def verified(record, folder):
    (file := folder / "record.toml").write_text(record, encoding="utf-8")
    code, printed = koloda_command("verify", file, "--json")
    return [code, json.loads(printed[printed.index("{") :])]


def records(folder):
    """Of the library, and those that the server gave in its conversations."""
    games = {label(name, table): koloda.new(name, seed=9, **table) for name, table in TABLES}
    games |= {f"{name} set up": koloda.setup(name, seed=9, **at) for name, at in _POSITIONS.items()}
    games["a given deck"] = koloda.new("durak", deck=sorted(games["podkidnoy"].deck), seed=9)
    texts, bot = {}, koloda.bot("random", seed=9)
    for name, game in games.items():
        game.notes["names"] = ["Маша", 'Petya "the Fool"']
        while game.result is None and len(game.moves) < 400:
            game.play(bot.choose(game.view(game.turn)))
            if len(game.moves) == 3:
                texts[f"{name}, begun"] = game.record()
        texts[name] = game.record()
    for name, steps in load(koloda.__version__, "sqlite")["conversations"].items():
        if steps[-1].get("request", "").startswith("GET /api/records"):
            texts[name] = steps[-1]["answer"][1]
    return {
        name: {"text": text, "opened": opened(text)}
        | ({"verified": verified(text, folder)} if "fair_deal" in text else {})
        for name, text in texts.items()
    }


def _play(folder, *arguments, typed):
    code, printed = koloda_command("play", *arguments, typed=typed, KOLODA_DATA_DIR=str(folder))
    assert code == 0, printed
    return printed


def _next_line(game):
    move = koloda.bot("casual", seed=1).choose(game.view(game.turn))
    return f"{move}\n"


def resumed(save, folder):
    """Choose it from the list of games, look at the score, move, and quit."""
    (file := folder / "saves" / "kept.toml").parent.mkdir(parents=True)
    file.write_text(save, encoding="utf-8")
    game = koloda.load(save)
    offer = re.findall(r"^ *(\d+)\) ", _play(folder, typed=""), re.M)[-1]
    enter = "\n" * (game.notes["terminal"]["bots"].count("") > 1)
    printed = _play(folder, typed=f"{offer}\n{enter}score\n{_next_line(game)}")
    lines = printed[printed.index(game.rules.title() + ", deal") :].splitlines()
    return {
        "shown": [line.strip("─ ") for line in lines if line.strip() and str(folder) not in line],
        "saved again": tomllib.loads(file.read_text(encoding="utf-8")),
    }


def saves(folder):
    found = {}
    for number, (command, deals) in enumerate(_SITTINGS.items()):
        home = folder / str(number)
        _play(home, *command.split(), "--seed", 11, typed="")
        (file,) = home.glob("saves/*.toml")
        while True:
            game = koloda.load(file)
            note = game.notes["terminal"]
            if note["series"]["deals"] == deals and len(game.moves) > 6:
                break
            enter = "\n" * 3 * (note["bots"].count("") > 1)  # past any offer of the swap
            typed = "yes\nno\n" if game.result else enter + _next_line(game)
            _play(home, "--resume", file, typed=typed)
            assert koloda.load(file).record() != game.record(), (command, typed)
        text = file.read_text(encoding="utf-8")
        found[command] = {"text": text, "resumed": resumed(text, folder / f"again{number}")}
    return found
