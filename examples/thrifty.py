"""A bot of one's own. Run this file, or: koloda arena durak examples/thrifty.py:Thrifty casual"""

import koloda


class Thrifty:
    """Plays its cheapest card, and throws in no trump while the pack lasts."""

    def choose(self, view):
        table, moves = view.table, view.legal_moves()
        cards = [move for move in moves if move.word == "lay"]
        if table["pack"] and "pass" in moves:
            cards = [move for move in cards if move.card.suit != table["trump"]]
        cards.sort(key=lambda move: (move.card.suit == table["trump"], move.card))
        return cards[0] if cards else moves[-1]


if __name__ == "__main__":
    standings = koloda.arena("durak", [Thrifty, "random"], deals=50, seed=1, workers=1)
    print("Against random:", standings.pairing("Thrifty", "random").score)
