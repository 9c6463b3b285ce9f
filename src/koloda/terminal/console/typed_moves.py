"""The moves that a typed line means: by name, or by their numbers on the screen."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from koloda.cards import JOKERS, SOME_JOKER, SUITS, Card, card_at, tidy
from koloda.errors import AmbiguousError, IllegalMoveError, KolodaError, quoted, suggestion
from koloda.moves import SHOWING, WORDS, Move, read_moves
from koloda.terminal.console.commands import SPELLINGS

if TYPE_CHECKING:
    from koloda.engine.game import Game, View

_NUMBER = re.compile(r"[0-9]{1,9}")


def sorted_hand(view: "View") -> list[Card]:
    """By rank with trumps and jokers last; by suit where there are no trumps and suits count."""
    if trump := view.table.get("trump"):
        return sorted(view.hand, key=lambda card: card.suit == trump or card in JOKERS)
    if view.rules.skill:
        return sorted(view.hand, key=lambda card: SUITS.index(card.suit))
    return list(view.hand)


def menu(view: "View") -> list[Move]:
    """The moves as they are numbered: cards in the order of the hand, then words."""
    legal = view.legal_moves()
    cards = [move for move in map(Move, sorted_hand(view)) if move in legal]
    return cards + [move for move in legal if move.word != "lay"]


def default_move(view: "View") -> Move | None:
    """What a bare Enter plays: never something that gives up a choice worth having."""
    legal = view.legal_moves()
    if view.turn != view.seat:
        return None
    if len(legal) == 1 or not view.rules.skill:
        return legal[0]
    return WORDS["done"] if "done" in legal else None


def read_line(line: str, view: "View", lang: str) -> list[Move]:
    """A number is a move's number only if the line does not read as cards, as "7 h" does."""
    moves = menu(view)
    if not line:
        if default := default_move(view):
            return [default]
        raise KolodaError("terminal.error.empty", most=len(moves))
    words = re.findall(r"[^\s,;.]+", tidy(line))
    try:
        if named := named_moves(line, view):
            return named
        raise KolodaError("error.not_a_move", text=quoted(line))
    except AmbiguousError:
        meant = [move for move in moves if words in ([move.word], move.say(lang).split()[:1])]
        if len(meant) != 1:
            raise
        return meant
    except KolodaError as error:
        if not any(map(_NUMBER.fullmatch, words)):
            raise _with_hint(error, words, moves, lang) from None
    return [_numbered(word, moves) for word in words]


def named_moves(line: str, view: "View") -> list[Move]:
    """A joker needs no colour if it is the only one in the hand, or the only one to play."""
    line = _without_shown_card(line, view)
    try:
        return list(read_moves(line))
    except KolodaError as error:
        if error.key != "error.joker" or len(SOME_JOKER.findall(tidy(line))) != 1:
            raise
        held = [card for card in view.hand if card in JOKERS]
        if not held:
            raise IllegalMoveError("terminal.error.no_joker") from None
        meanings = [list(read_moves(SOME_JOKER.sub(f" {card} ", tidy(line)))) for card in held]
        offered = {*view.legal_moves(), *view.early_moves()}
        playable = [moves for moves in meanings if offered.issuperset(moves)]
        if len(meant := playable or meanings) != 1:
            raise
        return meant[0]


def _without_shown_card(line: str, view: "View") -> str:
    """In "show 7s" the card is the one held up, and must not be laid as the next move."""
    text = tidy(line)
    if not (said := SHOWING.match(text)) or not (named := card_at(text, said.end())):
        return line
    game = view.sample(seed=0)
    game.play("show", view.seat)
    shown = game.events()[-1].cards[0]
    if named[0] != shown:
        raise IllegalMoveError("terminal.error.other_shown", card=named[0], shown=shown)
    return f"show {text[named[1] :]}"


def _numbered(word: str, moves: Sequence[Move]) -> Move:
    if _NUMBER.fullmatch(word):
        if not 1 <= int(word) <= len(moves):
            raise KolodaError("terminal.error.number", number=int(word), most=len(moves))
        return moves[int(word) - 1]
    try:
        move = Move(word)
    except KolodaError:
        raise KolodaError("error.not_a_move", text=quoted(word)) from None
    if move.card:  # in "7 8h" the 7 is far more likely a card that lacks its suit
        raise KolodaError("terminal.error.mixed")
    return move


def _with_hint(error: KolodaError, words: list[str], moves: list[Move], lang: str) -> KolodaError:
    if error.key != "error.not_a_move":
        return error
    known = [move.say(lang) for move in moves if not move.card and not move.number]
    hint = suggestion(" ".join(words), [*known, *(word for word in SPELLINGS if len(word) > 3)])
    if "word" in hint.params:
        return error.within("terminal.error.misspelt", hint=hint)
    return error.within("terminal.error.unread")


def play_line(game: "Game", seat: int, moves: Sequence[Move]) -> "Game":
    """A copy of the game with these moves made; if one is refused, none is."""
    after = game.copy()
    for at, move in enumerate(moves):
        try:
            if at and after.round != game.round:  # the table is a new one, and yet to be seen
                raise IllegalMoveError("illegal.not_your_turn")
            after.play(move, seat)
        except IllegalMoveError as error:
            if at and error.key == "illegal.not_your_turn":
                raise IllegalMoveError(
                    "terminal.error.too_many", move=move, after=moves[at - 1]
                ) from None
            raise (error.within("terminal.error.line") if len(moves) > 1 else error) from None
    # Several cards on one line are the whole lead.
    several = sum(1 for move in moves if move.card) > 1
    if several and after.turn == seat and "done" in after.legal_moves():
        after.play("done")
    return after
