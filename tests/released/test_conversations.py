"""An unchanged client of protocol 1 is sent what the release sent it, message for message."""

from functools import cache

import koloda
from koloda.engine.transport import unpack_view
from released.conversations import patiently, replay_all
from released.pins import assert_kept, every_release, load


@cache
def recorded(release):
    return load(release, "conversations")


def messages(release):
    for steps in recorded(release).values():
        for step in steps:
            for heard in step.get("heard", {}).values():
                yield from heard


@every_release
def test_every_conversation_goes_as_it_went(release, server):
    """They are one test, so that a run on several workers still starts one server."""
    patiently(lambda: replay_all(server, recorded(release)))


@every_release
def test_a_view_that_the_release_packed_unpacks(release):
    deals = [m["deal"] for m in messages(release) if "packed" in (m.get("deal") or ())]
    in_play = [deal for deal in deals if not deal["outcome"]]
    assert len({deal["game"] for deal in in_play}) >= 4
    for deal in in_play[::3]:
        view = unpack_view(koloda.rules(deal["game"]), deal["packed"])
        assert_kept(deal["view"], view.to_dict())


@every_release
def test_the_conversations_have_something_of_everything(release):
    heard = list(messages(release))
    steps = [step for steps in recorded(release).values() for step in steps]
    done = {
        step["send"]["type"]
        for step in steps
        if any(message["type"] == "ack" for message in step.get("heard", {}).get(step["who"], ()))
    }
    deals = [message["deal"] for message in heard if message.get("deal")]
    assert done >= {
        *("move", "withdraw", "take_back", "give_up", "stand_in", "forward", "sit", "rename"),
        *("leave", "deal", "cut", "entropy", "setup", "seat", "swap_seats", "host"),
    }
    assert {message["type"] for message in heard} >= {"preview", "returned", "said"}
    assert {message.get("code") for message in heard} >= {
        *("malformed", "protocol", "token", "forbidden", "not_found", "refused", "illegal"),
        *("outdated", "too_fast", 1009, 4400, 4404, 4429),
    }
    assert {deal["game"] for deal in deals if deal["outcome"]} >= set(
        load(release, "names")["kinds"]["koloda:GAMES"]
    )
    for field in ("waiting", "passing", "clock", "practice", "gentle", "absent", "proof"):
        assert any(deal[field] for deal in deals), field
    assert any(held["on"] for deal in deals for held in deal["waiting"])
