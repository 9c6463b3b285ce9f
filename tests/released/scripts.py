"""What is done in each recorded conversation. Only `write.py` runs these."""

import json

from .conversations import replay, server_for_conversations, warm_up
from .recording import Recorder

HELLO = {"type": "hello", "protocol": 1, "token": "<token>"}


def lobby(t):
    t.open("masha", "durak", name="Masha", players=3)
    t.join("masha")
    t.join("petya", lang="ru")
    for kind, fields in (("deal", {}), ("leave", {}), ("rename", {"name": "x"}), ("cut", {})):
        t.send("petya", kind, **fields)
    t.send("petya", "say", phrase="hello")
    t.send("petya", "sit", seat=0)
    t.send("petya", "sit", seat=7)
    t.send("petya", "sit", name="  Пе\u0308тя \n\u202e ")
    t.again(t.steps[-1])
    t.send("petya", "setup", players=2)
    t.send("petya", "claim_host")
    t.send("petya", "rename", name="Masha", seat=0)
    t.send("petya", "rename", name="")
    t.send("petya", "deal")
    t.send("masha", "say", phrase="good_luck")
    t.step("masha", send={"type": "say", "phrase": "laugh"}, soon_after=len(t.steps) - 1)
    t.step("petya", send={"type": "say", "phrase": "heart", "seat": 1})
    t.send("masha", "seat", seat=2, bot="novice")
    t.send("masha", "seat", seat=2, bot="master")
    t.send("masha", "host", seat=2)
    t.send("masha", "swap_seats", seat=0, other=2)
    t.send("masha", "swap_seats", seat=0, other=9)
    t.send("masha", "setup", options={"teams": True})
    t.send(
        "masha", "setup", players=4, options={"teams": "yes", "Throw_In": "Leader", "cards": "52"}
    )
    for refused in ({"options": {"cards": 37}}, {"options": {"tranfer": True}}, {"players": 7}):
        t.send("masha", "setup", **refused)
    t.send("masha", "setup", gentle=True)
    t.send("masha", "setup", clock=30, strict=True, hints=True, pace="fast", later="ignored")
    t.send("masha", "setup", game="Девятка", gentle=True)
    t.send("masha", "setup", game="durak", players=6)
    for _ in range(5):
        t.send("masha", "sit")
    t.send("masha", "setup", players=2)
    t.send("masha", "leave", seat=3)
    t.send("masha", "seat", seat=1, bot=None)
    t.send("petya", "sit", seat=3, name="Петя")
    t.send("masha", "host", seat=3)
    t.join("petya 2")
    t.step("petya 2", send={"type": "lang", "lang": "ru"})
    t.close("petya")
    t.send("petya 2", "leave")
    t.send("masha", "move", deal=1, round=0, moves=["7H"])
    t.send("masha", "preview", moves=["7H"])
    t.send("masha", "look", seat=0)
    t.send("masha", "entropy", commitment="0" * 64, value="0" * 64)
    t.send("masha", "leave")


_WELL_FORMED = {
    "move": {"deal": 1, "round": 0, "moves": ["7H"]},
    "withdraw": {"deal": 1},
    "give_up": {"deal": 1},
    "take_back": {"deal": 1},
    "stand_in": {"deal": 1, "on": True},
    "forward": {"deal": 1, "mode": "auto"},
    "rename": {"name": "x"},
    "entropy": {"commitment": "0" * 64, "value": "0" * 64},
    "seat": {"seat": 1, "bot": None},
    "swap_seats": {"seat": 0, "other": 1},
    "host": {"seat": 0},
    "preview": {"moves": ["7H"]},
    "look": {"seat": None},
    "lang": {"lang": "en"},
    "say": {"phrase": "hello"},
}
_ODD = {
    "move deal": ["1", 1.0, True, None, -1, 2**31, 2**31 + 1, 10**30],
    "move round": ["0", None, -1],
    "move moves": [
        "7H",
        [],
        [7],
        [None],
        ["7X"],
        ["TН"],
        ["ТH"],
        ["7H"] * 53,
        ["x" * 65],
        ["7\nH"],
    ],
    "move seat": [None, 12, -1, "0", False],
    "move on": [None, "take", 7, True],
    "withdraw moves": [None, [], ["nonsense"]],
    "stand_in on": [1, "7H", None],
    "forward mode": ["fast", None, ["end"]],
    "sit name": [None, 5, "x" * 21, "x" * 201],
    "sit seat": [12, 1.5],
    "entropy value": ["0" * 63, "A" * 64, "0" * 64 + "\n", 0],
    "entropy commitment": [None, ""],
    "setup game": ["poker", "durrak", 5, None],
    "setup players": [0, 13, None, "2"],
    "setup options": [[], None, {"cards": None}, {"cards": 36.0}, {"cards": [36]}],
    "setup clock": [601, -1, 1.5],
    "setup strict": [1, "true", None],
    "setup pace": ["quick", 1],
    "setup hints": [0],
    "setup gentle": [None],
    "seat seat": [None, 12],
    "seat bot": ["genius", True],
    "swap_seats seat": [None],
    "swap_seats other": [None],
    "host seat": [None],
    "look seat": ["me"],
    "lang lang": ["de", "RU", None],
    "say phrase": ["anything", None],
    "deal id": ["", "x" * 65, 5, None, "a\nb"],
    "ping id": [5],
}


def malformed(t):
    t.open("masha", "durak")
    for hello in (
        "hello",
        {"type": "ping"},
        {"type": "hello", "token": "<token>"},
        *(HELLO | {"protocol": odd} for odd in (2, "1", True)),
        *(HELLO | {"token": odd} for odd in ("short", "<token> ", None, 5)),
        {"type": "hello", "protocol": 1, "lang": "ru"},
        HELLO | {"protocol": 2, "lang": "ru"},
        HELLO | {"lang": "de"},
        HELLO | {"packed": 1},
    ):
        t.step("petya", dial=t.table, send=hello)
    for table, lang in (("a" * 16, "en"), ("nowhere", "ru")):
        t.step("petya", dial=table, send=HELLO | {"lang": lang})
    t.join("masha", later="ignored")
    deep = [json.loads("[" * depth + "]" * depth) for depth in (14, 15, 16)]
    for frame in ("", "{", "[]", "null", '"ping"', "[" * 2000, {}, {"type": "deal"}, HELLO):
        t.step("masha", send=frame)
    for kind in (None, 5, "Move", "x" * 99, ["deal"]):
        t.send("masha", kind)
    for value in deep:
        t.send("masha", "cut", later=value)
    t.step("masha", send={"type": "cut", "id": "as bytes"}, binary=True)
    t.step("masha", send={"type": "move", "id": "first fault first", "moves": 5, "deal": "x"})
    for kind, fields in _WELL_FORMED.items():
        for missing in fields:
            t.send("masha", kind, **{key: value for key, value in fields.items() if key != missing})
    for place, values in _ODD.items():
        kind, field = place.split()
        for value in values:
            t.send("masha", kind, **_WELL_FORMED.get(kind, {}) | {field: value})
    t.join("petya", lang="ru")
    for frame in ("{", {"type": "nonsense"}, {"type": "look"}, {"type": "look", "seat": "x"}):
        t.step("petya", send=frame)
    t.join("olya")
    t.join("vanya")  # one onlooker too many
    t.step("petya", send=" " * 4097)


def _friends(t, game, *friends, **fields):
    t.open("masha", game, name="Masha", **fields)
    t.join("masha")
    for friend, hello in friends:
        t.join(friend, **hello)
        t.send(friend, "sit", name=friend.title())


def _deal(t):
    t.send("masha", "deal")
    t.shuffle()


def podkidnoy_between_friends(t):
    options = {"transfer": True, "cards": 24}
    _friends(t, "durak", ("petya", {"lang": "ru"}), ("olya", {}), players=3, options=options)
    t.join("vanya")
    t.send("masha", "deal")
    t.contribute("masha")
    t.contribute("masha")
    t.contribute("vanya")
    t.shuffle()
    t.contribute("olya")
    t.send("masha", "deal")
    t.move("vanya", "take")
    t.move("masha", "take", seat=1)
    for who in ("masha", "petya"):
        for move in ("take", "pass", "2C", t.deal(who)["view"]["hand"][0] + " x"):
            t.move(who, move)
        t.send(who, "preview", moves=t.deal(who)["view"]["hand"][:3])
    t.in_deal("masha", "take_back")
    t.in_deal("masha", "forward", mode="end")
    t.in_deal("masha", "stand_in", on=True, seat=1)
    t.play(until=lambda: t.deal()["view"]["round"], early=0.6)
    moved = t.steps[-1]
    t.move(t.asked(), "take", round=0)
    t.move(t.asked(), "take", deal=2)
    t.close("petya")
    t.join("petya", lang="ru")
    t.again(moved)
    t.close("vanya")
    t.play(early=0.6)
    t.step("masha", request=f"GET /{t.deal()['record']}")
    t.send("petya", "deal")
    _deal(t)
    t.play(until=lambda: any(t.deal(who)["waiting"] for who in t.connected), early=1)
    for who in t.connected:
        t.in_deal(who, "withdraw", moves=["pass"])
        t.in_deal(who, "withdraw")
    t.in_deal("olya", "give_up")
    t.in_deal("olya", "give_up")


def podkidnoy_in_strict_teams(t):
    rules = {"players": 4, "options": {"teams": True}, "strict": True, "hints": True, "clock": 600}
    _friends(t, "durak", ("petya", {}), ("olya", {}), **rules)
    _deal(t)
    t.play(40, early=0.5)
    t.send("olya", "leave")
    t.play(5)
    t.in_deal("petya", "give_up")


def podkidnoy_against_bots(t):
    t.open("masha", "durak", start=True, players=3, level="novice")
    t.join("masha", packed=True)
    t.shuffle()
    t.in_deal("masha", "take_back")
    t.play(4)
    t.in_deal("masha", "take_back")
    t.again(t.steps[-1])
    t.play(3, early=0.5)
    t.send("masha", "lang", lang="ru")
    t.in_deal("masha", "stand_in", on=True)
    ended = t.deal()["id"]
    t.step("masha", request=f"GET /{t.deal()['record']}")
    t.hang_up()
    t.open("petya", **{"from": {"deal": ended, "after": 30, "seat": 1}})
    t.join("petya")
    t.play(3)
    t.in_deal("petya", "give_up")
    t.step("petya", request=f"GET /{t.deal()['record']}")


def podkidnoy_out_of_time(t):
    ending = 'game = "durak"\nhands = ["QS 7H 8C 9D", "JS 8H 6C 6D"]\ntrump = "S"\nleader = 0'
    t.open("masha", clock=1, **{"from": {"record": ending, "after": 0, "seat": 0}})
    t.join("masha")


def prostoy(t):
    _friends(t, "prostoy", ("petya", {"lang": "ru", "packed": True}), players=2)
    _deal(t)
    t.play(24, early=0.7)
    t.close("petya")
    t.in_deal("masha", "stand_in", on=True, seat=1)
    t.play(3)
    t.join("petya")
    t.play(early=0.7)
    for who in ("masha", "petya", "petya"):
        t.send(who, "cut")
    t.send("masha", "sit", name="Olya")
    t.send("masha", "swap_seats", seat=0, other=1)
    _deal(t)
    t.play(3)


def nine_on_a_shared_phone(t):
    _friends(t, "nine", ("petya", {}), players=4)
    t.send("masha", "sit", name="Babushka")
    _deal(t)
    t.send("masha", "look", seat=1)
    t.move("masha", "pass")
    t.play(6)
    t.send("masha", "look", seat=None)
    t.send("petya", "preview", moves=t.deal("petya")["view"]["hand"][:2])
    t.play()
    t.send("masha", "setup", gentle=True, pace="instant", options={"opens": "9D"})
    _deal(t)
    t.play(6)


def akulina(t):
    _friends(t, "akulina", ("petya", {"lang": "ru", "packed": True}), players=3)
    _deal(t)
    t.move(t.asked(), "pull 52")
    t.play(4)
    t.in_deal("masha", "forward", mode="auto")
    t.play(2)
    t.in_deal("masha", "forward", mode="off")
    t.play()
    t.send("masha", "setup", game="drunkard")


def drunkard(t):
    _friends(t, "drunkard", ("petya", {"packed": True}), options={"cards": 24, "face_down": 1})
    _deal(t)
    t.play(8)
    t.in_deal("masha", "forward", mode="end")
    t.play(3)
    t.in_deal("petya", "forward", mode="end")
    _deal(t)
    t.in_deal("masha", "give_up")


SCRIPTS = (
    lobby,
    malformed,
    podkidnoy_between_friends,
    podkidnoy_in_strict_teams,
    podkidnoy_against_bots,
    podkidnoy_out_of_time,
    prostoy,
    nine_on_a_shared_phone,
    akulina,
    drunkard,
)


def everything(folder):
    found = {}
    with server_for_conversations(folder) as server:
        warm_up(server)
        for script in SCRIPTS:
            with Recorder(server, script.__name__) as recorder:
                script(recorder)
            found[script.__name__] = json.loads(json.dumps(recorder.steps))
            replay(server, found[script.__name__])  # or a step was noted before it was over
    return found
