"""Make a conversation, by playing at a server and noting what it sends."""

import hashlib
import random
import time

from .conversations import Clients

_QUIET = 0.03  # seconds


class Recorder(Clients):
    def __init__(self, server, seed, ids=()):
        super().__init__(server, ids)
        self.steps, self.states, self.table = [], {}, None
        self._seed, self._chance, self._sent = seed, random.Random(seed), 0
        self._shuffle_began = None

    def restarted(self, server, ids):
        """Begin a new conversation about the same table, at another server."""
        self._http.close()
        super().__init__(server, ids)
        self.steps = []
        return self

    def step(self, who, **step):
        """Gives what `who` was sent in answer."""
        step = {"who": who, **step}
        if self._shuffle_began is not None:
            step["soon_after"] = self._shuffle_began
        if answer := self.take(step):
            step["answer"] = answer
        heard = {}
        while True:
            time.sleep(_QUIET)
            order = sorted(self.connected, key=lambda other: other != who)
            news = {other: self.hear_the_rest(other) for other in order}
            for other, messages in news.items():
                heard.setdefault(other, []).extend(messages)
                if states := [message for message in messages if message["type"] == "state"]:
                    self.states[other] = states[-1]
            if not any(news.values()) and self._waits_for_a_person():
                break
        if not any(
            self.states[other]["table"]["status"] == "shuffling" for other in self.connected
        ):
            self._shuffle_began = None
        elif self._shuffle_began is None:
            self._shuffle_began = len(self.steps)
        self.steps.append(step | {"heard": {other: m for other, m in heard.items() if m}})
        return answer or heard.get(who, [])

    def _waits_for_a_person(self):
        deals = [self.states[who]["deal"] for who in self.connected]
        if not deals or not deals[0] or deals[0]["outcome"]:
            return True
        if deals[0]["view"] is None:
            return any(deal["wants_entropy"] for deal in deals)
        if deals[0]["clock"] and deals[0]["clock"]["seconds"] < 5:
            return False
        seat = deals[0]["seats"][deals[0]["view"]["turn"]]
        return any(deal["asked"] for deal in deals) or not (seat["present"] or seat["stand_in"])

    def open(self, who, game=None, **fields):
        body = {"game": game, "pace": "instant", **fields}
        status, answer = self.step(who, request="POST /api/tables", json=body)
        assert status == 201, answer
        self.table = answer["id"]

    def join(self, who, **hello):
        self.step(
            who, dial=self.table, send={"type": "hello", "protocol": 1, "token": "<token>"} | hello
        )

    def close(self, who):
        """Someone must stay to see it, or nothing would say when the server had noticed."""
        assert len(self.connected) > 1
        self.step(who, close=True)

    def hang_up(self):
        """Of a table that this server is not asked about again."""
        for who in list(self.connected):
            self.take(step := {"who": who, "close": True})
            self.steps.append(step)
        self._shuffle_began = None

    def send(self, who, kind, **fields):
        self._sent += 1
        return self.step(who, send={"type": kind, "id": f"{self._seed}-{self._sent}", **fields})

    def again(self, step):
        return self.step(step["who"], send=step["send"])

    def deal(self, who=None):
        return self.states[who or next(iter(self.connected))]["deal"]

    def in_deal(self, who, kind, **fields):
        return self.send(who, kind, **{"deal": self.deal(who)["number"]} | fields)

    def move(self, who, *moves, **fields):
        at = {"round": self.deal(who)["view"]["round"], "moves": moves}
        return self.in_deal(who, "move", **at | fields)

    def contribute(self, who):
        value = hashlib.sha256(f"{self._seed} {self._sent}".encode()).hexdigest()
        self.send(who, "entropy", commitment=self.deal(who)["commitment"], value=value)

    def shuffle(self):
        for who in list(self.connected):
            if self.deal(who)["wants_entropy"]:
                self.contribute(who)

    def asked(self):
        return next((who for who in self.connected if self.deal(who)["asked"]), None)

    def play(self, moves=10**6, until=lambda: False, early=0.0):
        """People move at random when asked, and with the chance `early` leave moves waiting."""
        for _ in range(moves):
            if until() or not (who := self.asked()):
                return
            if self._chance.random() < early and self._wait():
                continue
            if (seat := self.deal(who)["asked"][0]) != self.deal(who)["seat"]:
                self.send(who, "look", seat=seat)
            self.move(who, *self._choice(who))

    def _choice(self, who):
        deal = self.deal(who)
        legal = deal["view"]["legal_moves"]
        cards = [move for move in legal if move in deal["picks"]]
        picked = [self._chance.choice(cards if cards and self._chance.random() < 0.9 else legal)]
        found = deal["picks"].get(picked[0], {"more": [], "moves": picked})
        while found["more"] and (found["moves"] is None or self._chance.random() < 0.6):
            picked = [*picked, found["more"][0]]
            found = self.send(who, "preview", moves=picked)[-1]
        return found["moves"] or picked[:1]

    def _wait(self):
        offers = []
        for who in self.connected:
            deal = self.deal(who)
            waiting = [held["move"] for held in deal["waiting"]]
            pairs = [pair for pair in deal["view"]["table"].get("pairs", ()) if not pair["cover"]]
            covers = [
                (card, {"on": pair["attack"]}) for pair in pairs[1:] for card in pair["covers"]
            ]
            early = [(move, {}) for move in deal["view"]["early_moves"]]
            offers += [(who, move, more) for move, more in early + covers if move not in waiting]
            offers = [
                offer for offer in offers if offer[:2] != (who, "pass") or not deal["passing"]
            ]
        if offers:
            who, move, more = self._chance.choice(offers)
            self.move(who, move, **more)
        return bool(offers)
