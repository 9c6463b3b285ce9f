"""Conversations at a server: a list of steps, each with all that every client was then sent.

A step begins only once the one before has been heard in full, so no two things ever race.
"""

import hashlib
import json
import re
import time
from contextlib import suppress

import httpx
from serving import PATIENCE, Client, Server
from websockets.exceptions import ConnectionClosed

import koloda

from .corrections import is_now_allowed
from .pins import assert_kept

_ID = re.compile(r'"id": ?"([a-z2-9]{16})"')
_SILENCE = 40  # seconds after which a message counts as missing
_WINDOW = 0.9  # seconds; the server waits two for a contribution, and one between phrases
_TRIES = 5


class TooSlow(AssertionError):
    """The machine was so busy that a step came later than the server waits for it."""


def server_for_conversations(folder, db=None):
    arguments = ("--limits", "off,onlookers=2", "--keep-days", "0")
    return Server(folder, *arguments, secret="5e" * 32, lazy=True, db=db)


def warm_up(server):
    """Or the first table of each game would be shown `preparing`."""
    for game in koloda.GAMES:
        client = server.client("w" * 32)
        client.join(client.open_table(game, start=True))
        client.until(lambda state: state["table"]["status"] != "preparing")
        client.close()


def patiently(attempt):
    for _ in range(_TRIES - 1):
        with suppress(TooSlow):
            return attempt()
    return attempt()


class Clients:
    """Those of one conversation. "masha 2" is a second connection with Masha's token."""

    def __init__(self, server, ids=()):
        self._url, self.ids = server.url, list(ids)  # each is called by its place: "<id0>"
        self._http = httpx.Client(
            base_url=self._url, timeout=PATIENCE, trust_env=False, verify=False
        )
        self.connected = {}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._http.close()
        for client in self.connected.values():
            client.close()

    def take(self, step):
        """Do what a step says. Only a request has an answer."""
        who = step["who"]
        token = hashlib.sha256(who.split()[0].encode()).hexdigest()
        if "request" in step:
            method, path = self._real(step["request"]).split()
            body = self._real(json.dumps(step["json"])) if "json" in step else None
            headers = {"authorization": f"Bearer {token}"}
            answer = self._http.request(method, path, content=body, headers=headers)
            text = self._plain(answer.text)
            is_json = "json" in answer.headers["content-type"]
            return [answer.status_code, json.loads(text) if is_json else text]
        if "dial" in step:
            self.connected[who] = Client(self._url, token)
            self.connected[who].dial(self._real(step["dial"]), close_timeout=1)
        if "send" in step:
            frame = step["send"] if isinstance(step["send"], str) else json.dumps(step["send"])
            frame = frame.replace("<token>", token)
            self.connected[who].socket.send(frame.encode() if step.get("binary") else frame)
        if "close" in step:
            self.connected.pop(who).close()
        return None

    def hear(self, who, timeout=_SILENCE):
        try:
            message = json.loads(self._plain(self.connected[who].socket.recv(timeout)))
        except ConnectionClosed as closed:
            self.connected.pop(who).close()
            return {"type": "closed", "code": closed.rcvd and closed.rcvd.code}
        if clock := (message.get("deal") or {}).get("clock"):
            clock["left"] = 0 <= clock["left"] <= clock["seconds"]
        return message

    def hear_the_rest(self, who):
        """All that it has been sent by now."""
        heard = []
        with suppress(ConnectionClosed):
            self.connected[who].socket.send('{"type": "ping"}')
        while who in self.connected and (message := self.hear(who))["type"] != "pong":
            heard.append(message)
        return heard

    def _plain(self, text):
        for found in _ID.findall(text):
            self.ids += [] if found in self.ids else [found]
        for place, real in enumerate(self.ids):
            text = text.replace(real, f"<id{place}>")
        return text

    def _real(self, text):
        return re.sub(r"<id(\d+)>", lambda found: self.ids[int(found[1])], text)


def replay_all(server, conversations, ids=()):
    """Report the first change in each. The server must log no complaint."""
    printed, failures = server.output, {}
    for name, steps in conversations.items():
        try:
            replay(server, steps, ids)
        except AssertionError as error:
            failures[name] = error
    if failures or server.output != printed:
        slow = {type(error) for error in failures.values()} == {TooSlow}
        lines = [f"{name}: {error}" for name, error in failures.items()]
        raise (TooSlow if slow else AssertionError)("\n\n".join([*lines, server.output]))


def replay(server, steps, ids=()):
    with Clients(server, ids) as clients:
        began = []
        for number, step in enumerate(steps):
            began.append(time.monotonic())
            try:
                _replay_step(clients, step, number)
            except AssertionError as error:
                if "soon_after" in step and time.monotonic() - began[step["soon_after"]] > _WINDOW:
                    raise TooSlow(*error.args) from None
                raise
        for who in list(clients.connected):
            assert_kept([], clients.hear_the_rest(who), f"more was sent to {who} at the end")


def _replay_step(clients, step, number):
    done = {key: value for key, value in step.items() if key not in ("heard", "answer")}
    if is_now_allowed(json.dumps(done), json.dumps(step.get("heard"))):
        return  # it was refused, so the later steps do not depend on it
    where = f"step {number}, {done!s:.300}"
    assert_kept(step.get("answer"), clients.take(step), where)
    for who, messages in step.get("heard", {}).items():
        for at, old in enumerate(messages):
            try:
                new = clients.hear(who)
            except TimeoutError:
                new = "never sent"
            if new != old or repr(new) != repr(old):  # since 1 == True
                assert_kept(old, new, f"{where}: {who}'s message {at}, a {old['type']}")
