"""A hand and its moves: drawn as cards on a terminal, and as plain lines anywhere else."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from koloda.cards import JOKERS, Card, spell
from koloda.moves import Move
from koloda.terminal.console.screen import Screen
from koloda.terminal.console.typed_moves import menu, sorted_hand

if TYPE_CHECKING:
    from koloda.engine.game import View

_CARD_WIDTH = 5
_SUITS_BEATEN = dict(zip(JOKERS, ("♣♠", "♦♥"), strict=True))
Slot = tuple[Card | None, int | None]  # a card or its back, and the number that plays it


def show_hand(screen: Screen, view: "View", choosing: bool = True) -> None:
    moves = menu(view) if choosing else []
    numbers: dict[str, int] = {move: at for at, move in enumerate(moves, 1)}
    hand = sorted_hand(view)
    fan = [move for move in moves if move.number]
    if screen.pictures:
        trump = view.table.get("trump")
        _draw(screen, [(None, numbers[move]) for move in fan], None)
        screen.line()
        _draw(screen, [(card, numbers.get(card)) for card in hand], trump)
        listed = [move for move in moves if move.word != "lay" and not move.number]
    else:
        if hand:
            cards = " ".join(spell([card], screen.lang) + "*" * (card in numbers) for card in hand)
            screen.line(screen.words("terminal.hand", cards=cards), indent=2)
        if fan:
            screen.line(screen.words("terminal.fan", count=len(fan)), indent=2)
        listed = [move for move in moves if not move.number]
    if jokers := [screen.words(f"terminal.joker.{c}", card=c) for c in hand if c in JOKERS]:
        screen.line("; ".join(jokers), "dim", indent=2)
    if listed and (hand or len(moves) > 1):
        items = [_item(screen, numbers[move], move) for move in listed]
        screen.line(Text("   ").join(items), indent=2 + 2 * screen.pictures)


def _item(screen: Screen, number: int, move: Move) -> Text:
    return Text.assemble((f"{number})", "bold cyan"), " ", screen.text(move.say(screen.lang)))


def _draw(screen: Screen, slots: Sequence[Slot], trump: str | None) -> None:
    """Rows of cards, evenly filled. Those that can be played have a number, and stand out."""
    if not slots:
        return
    rows = -(-len(slots) // ((screen.width - 3) // _CARD_WIDTH))
    across = -(-len(slots) // rows)
    some_play = any(number for _, number in slots)
    for start in range(0, len(slots), across):
        row = slots[start : start + across]
        pictures = [_picture(screen, *slot, some_play) for slot in row]
        suits = [card and (card.suit or trump) for card, _ in row]  # jokers stand with the trumps
        if trump and trump in suits[1:] and suits[0] != trump:
            pictures.insert(suits.index(trump), [Text(" ")] * len(pictures[0]))
        for parts in zip(*pictures, strict=True):
            if (line := Text().join(parts)).plain.strip():
                screen.line(line, indent=2)


def _picture(screen: Screen, card: Card | None, number: int | None, some_play: bool) -> list[Text]:
    edge = "dim" if some_play and not number else ""
    top, bottom = ("╭───╮", "╰───╯") if screen.can_show("╭") else ("┌───┐", "└───┘")
    side = screen.text("│", edge)
    if card is None:
        face = [screen.text("░░░", "bright_blue")] * 2
    else:
        name = screen.text(card.say(screen.lang), edge)
        index, suit = name.copy(), name[len(name) - 1 :]
        if card in JOKERS:
            suit = screen.text(_SUITS_BEATEN[card], edge)
        index.align("left", 3)
        suit.align("right", 3)
        # A suit that is only a letter would be misread a second time.
        face = [index, suit if screen.can_show("♠") else Text("   ")]
    return [
        screen.text(top, edge),
        *(Text().join([side, line, side]) for line in face),
        screen.text(bottom, edge),
        Text(f"{number or '':^{_CARD_WIDTH}}", "bold cyan"),
    ]
