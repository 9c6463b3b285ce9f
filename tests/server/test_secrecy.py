"""All that a player or an onlooker is sent, against what the real game says they have seen."""

import json
import random

import pytest
from secrecy import cards_in, seen_by
from server.tables import play, seated, whoever_is_asked

import koloda
from koloda.engine.transport import pack_view, unpack_view


def play_busily(players, chance):
    """With previews, cards left waiting, and cards that are refused."""
    while client := whoever_is_asked(players):
        if client.view["game"] == "drunkard" and client.view["move"] > 60:
            for player in players:
                player.ask("forward", deal=1, mode="end")
            players[0].until(lambda state: state["deal"]["outcome"])
            return
        eager = chance.choice(players)
        if client.view["game"] != "nine" and (hand := eager.view["hand"]):
            eager.ask("preview", moves=chance.choices(hand, k=2))
            if eager is not client:
                eager.move(chance.choice(hand))
        if client.catch_up()["deal"]["asked"]:
            moves = client.view["legal_moves"]
            client.move(chance.choice([move for move in moves if move != "take"] or moves))


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("akulina", {}),
        ("nine", {}),
        ("podkidnoy", {"transfer": True}),
        ("prostoy", {"takes": "unbeaten"}),
        ("drunkard", {"face_down": 1}),
    ],
)
def test_nobody_is_sent_a_hidden_card_or_a_seed(server, game, options):
    anna, boris = players = seated(server, game, players=3, options=options)
    boris.join(lang="ru")
    onlooker = server.client()
    onlooker.join(anna.table)
    assert anna.http("GET", f"api/records/{anna.deal['id']}").status_code == 404
    listed = anna.http("GET", "api/tables").text

    play_busily(players, random.Random(1))
    played = koloda.load(anna.http("GET", anna.deal["record"]).text)
    proof = anna.deal["proof"]
    secrets = [proof["secret"], proof["seed"].lstrip("0"), str(played.seed)]
    secrets += [*proof["contributions"][:2], anna.token, boris.token]
    assert not cards_in(listed) and not any(secret in listed for secret in secrets)

    for client, seat in ((anna, 0), (boris, 1), (onlooker, None)):
        client.until(lambda state: state["deal"]["outcome"])
        seen, known, named = seen_by(seat, played), set(), set()
        for message in client.heard:
            deal = message.get("deal") or {}
            if deal.get("outcome"):
                break
            if deal.get("view"):
                known = seen[deal["view"]["move"]]
            assert cards_in(message) <= known, message
            assert not any(secret in json.dumps(message) for secret in secrets)
            named |= cards_in(message)
        assert len(named) > 15  # so the search does find cards


def test_a_python_client_can_ask_for_the_very_view_that_a_bot_would_get(server):
    anna, _ = players = seated(server, "podkidnoy")
    play(players, moves=6)
    whoever_is_asked(players)
    assert "packed" not in anna.deal
    deal = anna.join(packed=True)["deal"]
    assert unpack_view(koloda.rules(deal["game"]), deal["packed"]).to_dict() == deal["view"]
    anna.ask("give_up", deal=1)
    real = koloda.load(anna.http("GET", anna.deal["record"]).text).view(0)
    assert deal["packed"] == json.loads(json.dumps(pack_view(real)))


def test_tokens_are_kept_only_as_hashes(server):
    anna, boris = seated(server, "podkidnoy")
    stored = b"".join(path.read_bytes() for path in server.db.parent.glob("koloda.db*"))
    assert anna.table.encode() in stored
    assert anna.token.encode() not in stored and boris.token.encode() not in stored
