"""Which cards a message names, and which a seat has seen."""

import json
import re

import koloda

CARD = re.compile(r"(?<![\w-])(10|[2-9JQKAВДКТ])([CDHS♣♦♥♠])(?!\w)")
LATIN = str.maketrans("ВДКТ♣♦♥♠", "JQKACDHS")


def cards_in(message):
    text = json.dumps(message, ensure_ascii=False).replace('"opens": "9C"', "")
    return {(rank + suit).translate(LATIN) for rank, suit in CARD.findall(text)}


def seen_by(seat, played):
    """After each move, the cards that a seat has seen. It asks no view, only the open hands."""
    options = played.options | {"dealer": played.dealer, "seed": played.seed}
    game = koloda.new(played.name, played.players, **options)
    piles, seen, after = game.name == "drunkard", set(), []
    if game.rules.has_fool:
        trump = game.deck[-1]
        seen.add(trump)
        if game.options["first_lead"] == "lowest_trump":
            seen.update(sorted(c for h in game.hands for c in h if c.suit == trump.suit)[:1])
    for mover, move in [(None, None), *played.moves]:
        if move == "flip":  # of the cards that a flip lays, the last is face up
            pile, tie = game.hands[mover], game.view(None).phase == "tie"
            seen.add(pile[: 1 + tie * game.options["face_down"]][-1])
        elif move == "swap":
            seen.add("6" + trump.suit)
        elif move:
            seen.add(move.card)
        if move:
            game.play(move, mover)
        if game.name == "akulina":  # pairs are discarded face up
            seen |= set(game.deck) - {card for hand in game.hands for card in hand}
        if seat is not None and not piles:
            seen.update(game.hands[seat])
        after.append(set(seen))
    return after
