"""Both Fool games in players' words."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from koloda.cards import CARDS, GLYPHS, SUITS, Card, read_suit
from koloda.engine import adapter
from koloda.engine.bits import has, is_joker
from koloda.engine.knowledge import SeatKnowledge
from koloda.engine.position import Position
from koloda.engine.rules import Settings
from koloda.engine.state import NOBODY
from koloda.engine.view import names_in
from koloda.errors import KolodaError, whole_number
from koloda.games.fool.kernel import DEFEND, MOST_TAKES, NO_CARD, State, Table, beating
from koloda.locales import Phrase, say
from koloda.moves import Move

_NAMES = tuple(map(str, CARDS))


class FoolAdapter(adapter.Adapter):
    places = ("pack", "discard")
    position_keys = ("trump", "takes_in_a_row")
    line_per_round = True

    def does_not_beat(self, table: Table, card: Card) -> Phrase:
        attack = table.attack[table.answered]
        later = table.attack[table.answered + 1 : table.laid]
        in_order = any(has(beating(table, other), card.code) for other in later)
        if in_order:
            key = "illegal.fool.in_order"
        elif is_joker(attack):
            key = "illegal.podkidnoy.joker_wins"
        elif is_joker(card.code):
            key = "illegal.podkidnoy.joker_colour"
        elif card.suit == SUITS[table.trump] != CARDS[attack].suit:
            key = "illegal.podkidnoy.spades_only"
        else:
            key = "illegal.fool.does_not_beat"
        return Phrase(key, card=card, attack=CARDS[attack])

    def beginners_move(self, sight: Table, moves: Sequence[Move]) -> Move | None:
        """Beat and throw in at any cost, lead high and singly, and overlook swaps and transfers."""
        trump = SUITS[sight.trump]
        cards = [move for move in moves if move.word == "lay"]
        if not cards:
            return None
        if self.phase(sight) == "lead":
            plain = (m for m in reversed(cards) if m.card and m.card.suit not in (trump, ""))
            return next(plain, cards[0])
        if self.phase(sight) == "finish_lead":
            return next((move for move in moves if move.word == "done"), None)
        return cards[0]  # the lowest by its number, trump or not

    def check_position(self, position: Position, settings: Settings) -> Position:
        pack, given = position.pack, position.extras
        if "trump" not in given and not pack:
            raise KolodaError("error.position.no_trump")
        if pack and not pack[-1].suit:
            raise KolodaError("error.position.joker_last")
        trump = read_suit(given["trump"]) if "trump" in given else pack[-1].suit
        if pack and pack[-1].suit != trump:
            raise KolodaError("error.position.trump", card=pack[-1], suit=GLYPHS[trump])
        if pack and not all(position.hands):
            raise KolodaError("error.position.refill", seat=position.hands.index(()))
        extras: dict[str, object] = {"trump": trump}
        if takes := whole_number("takes_in_a_row", given.get("takes_in_a_row", 0), 0, MOST_TAKES):
            extras["takes_in_a_row"] = takes
        return replace(super().check_position(position, settings), extras=extras)

    def arrange(self, state: State, position: Position) -> None:
        super().arrange(state, position)
        state.pack = len(position.pack)
        state.trump = SUITS.index(position.extras["trump"])
        state.trump_card = position.pack[-1].code if position.pack else NO_CARD
        state.takes_in_a_row = position.extras.get("takes_in_a_row", 0)

    def round_start(self, sight: Table, position: Position) -> Position:
        extras = {"trump": SUITS[sight.trump], "takes_in_a_row": sight.takes_in_a_row}
        return replace(position, leader=sight.opener, extras=extras)

    def phase(self, sight: Any) -> str:
        return ("lead", "defend", "throw_in", "add")[int(sight.phase)]

    def table(self, knowledge: SeatKnowledge) -> dict[str, Any]:
        sight = knowledge.sight
        over = sight.turn == NOBODY
        return {
            "trump": SUITS[sight.trump],
            "trump_card": _NAMES[sight.trump_card] if sight.pack else None,
            "pack": sight.pack,
            "leader": None if over else sight.leader,
            "defender": None if over else sight.defender,
            "pairs": [self._pair(sight, at) for at in range(sight.laid)],
            "takes_in_a_row": sight.takes_in_a_row,
        }

    def _pair(self, sight: Any, at: int) -> dict[str, Any]:
        attack, answered = sight.attack[at], at < sight.answered
        cover = sight.cover[at] if answered else NO_CARD
        to_answer = not answered and sight.phase == DEFEND and sight.seat == sight.defender
        return {
            "attack": _NAMES[attack],
            "cover": None if cover == NO_CARD else _NAMES[cover],
            "given_up": answered and cover == NO_CARD,
            "covers": names_in(sight.hand & beating(sight, attack)) if to_answer else [],
        }

    def lines(self, table: Mapping[str, Any], lang: str, names: Sequence[str]) -> list[str]:
        def pair(attack: str, cover: str | None, given_up: bool, **_: object) -> str:
            answer = (
                Card(cover).say(lang)
                if cover
                else say("table.fool.taken", lang)
                if given_up
                else "_"
            )
            return f"{Card(attack).say(lang)}/{answer}"

        if table["pack"]:
            lines = [
                say("table.fool.pack", lang, count=table["pack"], card=Card(table["trump_card"]))
            ]
        else:
            lines = [say("table.fool.no_pack", lang, suit=GLYPHS[table["trump"]])]
        if table["pairs"]:
            lines.append(
                say("table.cards", lang, cards="  ".join(pair(**p) for p in table["pairs"]))
            )
        return lines
