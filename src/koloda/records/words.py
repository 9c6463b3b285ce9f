"""The words and marks in which people write a game down, in English and Russian."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from koloda.cards import Card, Tidied, any_of, by_word, card_at, tidy
from koloda.engine.unseen.entries import SEAT, Sighting, sighting_at, sightings_after
from koloda.errors import KolodaError, UnreadableError
from koloda.moves import LAYS, TRANSFERS, WORDS, Move, move_at

MOVE, SEEN, CLOSE, END, BREAK, LINE, LABEL, FAULT = (
    "move", "seen", "close", "end", "break", "line", "label", "fault"
)  # fmt: skip
JOINS, LOOSE, BEATS, WITH = "joins", "loose", "beats", "with"  # what stands between two cards
_IDLE = "idle"

_SPELLINGS = by_word(
    {
        "take": "takes took taken picks_up pick_up picked_up берет забирает забрал забрала "
        "принимает принял приняла взяли взято взяты",
        "pass": "passes passed пасует спасовал спасовала",
        "swap": "swaps swapped меняет поменял поменяла",
        "show": "shows showed shows_trump showed_trump показывает показал показала "
        "показывает_козырь показал_козырь показала_козырь",
        "transfer": "transfers transferred deflects переводит перевел перевела",
        CLOSE: "beaten beaten_off beats_off discard discarded discards bito otboy otboi бито "
        "бита биты отбой отбито отбился отбилась отбились сброс "
        "end_of_bout end_of_turn end_of_round конец_кона конец_хода",
        JOINS: "on onto over under beaten_by beaten_with covered_by covered_with vs against "
        "на под против",
        BEATS: "beat beats cover covers covered defend defends defended answers defence defense "
        "бью бьет крою кроет побил побила покрыл покрыла отбиваю отбивает отбиваюсь отбивается "
        "отбил отбила защита ответ",
        WITH: "with by",
        BREAK: "play plays played lay lays laid lead leads led attack attacks attacked throw "
        "throws threw throw_in throws_in threw_in add adds added then also хожу ходит ход заход "
        "заходит захожу пошел пошла походил походила кладу кладет подкидываю подкидывает подкинул "
        "подкинула подбрасываю подбрасывает подбросил подбросила добавляю добавляет вдогонку "
        "атака атакует затем потом еще",
        _IDLE: "and is was it them all both everyone cards и оба карты",
        LABEL: "i you he she we they attacker defender leader opponent first second third я ты "
        "вы он она мы они первый второй третий соперник противник атакующий отбивающийся",
    }
)
_WORD = re.compile(rf"({any_of(_SPELLINGS).replace('_', '[ -]')})")
_PRONOUN = re.compile(r"(?:i|я|и|в)(?=\s)")  # single letters, which could begin a card
_VERB = rf"(?:{any_of(w for w, means in _SPELLINGS.items() if means not in (JOINS, WITH, _IDLE))})"
_NAME = r"[^\W\d][\w'’-]{0,23}"
_LABEL = re.compile(rf"{_NAME}(?: {_NAME}| [0-9]{{1,2}})? ?:")
_SUBJECT = re.compile(rf"{_NAME}(?= +{_VERB.replace('_', '[ -]')})")
_NUMBERED = re.compile(r"(?:(seat|место)|player|игрок|p) ?[#№]?(?:no)?([0-9]{1,2})(?![0-9]) ?:?")
_COUNTER = re.compile(
    r"(?:(?:bout|round|trick|move|turn|кон|ход|раунд|заход)"
    r" ?[#№]?(?:no)? ?[0-9]{1,3}(?![0-9])[.):]*"
    r"|[0-9]{1,3}(?:-?й)? ?(?:кон|ход|раунд)[.:]?|[0-9]{1,3}[.):]+)"
)
_RESULT = re.compile(
    rf"(?:(?:{_NAME}|(?:seat|player|игрок) [0-9]+) +(?:[-–—] +)?)?"
    r"(?:(?:is|am|are) (?:the |a )?(?:fool|durak)|wins|won|loses|lost|(?:остал(?:ся|ась) )?"
    r"(?:дура(?:ком|к)?|в дураках)|(?:выиграл|проиграл|победил)а?|ничья|(?:a )?draw|game over"
    r"|конец(?: игры)?|1[-:]0|0[-:]1)[ .!]*(?=\n|$)"
)
_SPACE = re.compile(r"[^\S\n]*")
_MARK = re.compile(
    r"(?P<line>\n)|(?P<break>[,;.…*•\])]|(?<=[^\s/\\|:<>=→←⇒×–—-])[!?]+|!+)"
    r"|(?P<open>[(\[])"
    r"|(?P<joins>(?:[-=]>|[/\\|:<>=→←⇒×–—-])+|[xх](?![^\W\d]{2}))|(?P<idle>[_+&]+)"
)
_TIMES = re.compile(r"[^\S\n]*[x×х*]\s*(?P<times>[1-9][0-9]{0,8})(?![0-9])")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]{0,2000})[)\]]")
_COMMENT = re.compile(r"#(?![0-9]).*|//.*|\{[^{}]*\}|/\*[^*]*\*/")


class Token(NamedTuple):
    kind: str
    move: Move | None = None
    seat: int | None = None
    sightings: tuple[Sighting, ...] = ()
    times: int = 1
    error: KolodaError | None = None

    @property
    def card(self) -> Card | None:
        """Of a bare card."""
        return self.move.card if self.move and self.move.word == "lay" else None


def tokens_of(moves: str, names: Mapping[str, int]) -> Iterator[Token]:
    """They end with a FAULT where the text cannot be read. `names` gives each player's seat."""
    try:
        yield from _tokens(tidy(_COMMENT.sub(" ", moves), len(moves)), names)
    except KolodaError as error:
        if error.key == "error.not_a_move":
            error = error.within("error.record.or_comment")
        yield Token(FAULT, error=error)


def _tokens(text: Tidied, names: Mapping[str, int]) -> Iterator[Token]:
    named = re.compile(rf"({any_of(names)}) ?:?") if names else None
    at, previous = 0, LINE
    while (at := _skip(text, at)) < len(text):
        opens = previous in (LINE, BREAK)
        if opens and (result := _RESULT.match(text, at)):
            token, at = Token(END), result.end()
        elif named and (name := named.match(text, at)) and not _is_moves(name[1]):
            token, at = Token(LABEL, seat=names[name[1]]), name.end()
        else:
            token, at = _word_at(text, at) or _mark_at(text, at) or _move_or_label(text, at, opens)
        if token.kind != _IDLE:
            previous = token.kind
            yield token


def _skip(text: str, at: int) -> int:
    space = _SPACE.match(text, at)
    return space.end() if space else at


def _word_at(text: Tidied, at: int) -> tuple[Token, int] | None:
    if seen := sighting_at(text, at):
        return Token(SEEN, sightings=seen[:1]), seen[1]
    if (count := _COUNTER.match(text, at)) and not _card_after(text, at, count.end()):
        return Token(BREAK), count.end()
    if who := _NUMBERED.match(text, at):
        return Token(LABEL, seat=int(who[2]) if who[1] else None), who.end()
    word = _WORD.match(text, at)
    if not word or len(word[1]) == 1:
        lone = None if card_at(text, at) else _PRONOUN.match(text, at)
        return (Token(_IDLE), lone.end()) if lone else None
    means, end = _SPELLINGS[re.sub("[ -]", "_", word[1])], word.end()
    end += text.startswith(":", end)
    if means == "transfer":
        end = _skip(text, end)
        end = _skip(text, end + len("with")) if text.startswith("with", end) else end
        if not (card := card_at(text, end)):
            raise UnreadableError("error.which_card")
        return _with_its_marks(TRANSFERS[card[0].code], text, card[1])
    if means in WORDS:
        return _with_its_marks(WORDS[means], text, end)
    if means == CLOSE and (whose := SEAT.match(text, end)):
        return Token(MOVE, WORDS["pass"], int(whose["seat"])), whose.end()
    return Token(means), end


def _card_after(text: Tidied, start: int, end: int) -> bool:
    """Whether the number in "ход 7 ч" is a card's."""
    digits = re.search("[0-9]", text[start:end])
    found = card_at(text, start + digits.start()) if digits else None
    return bool(found and not text[found[1] : found[1] + 1].isalpha())


def _mark_at(text: Tidied, at: int) -> tuple[Token, int] | None:
    if not (mark := _MARK.match(text, at)):
        return None
    kind, end = str(mark.lastgroup), mark.end()
    tight = at > 0 and not text[at - 1].isspace() and not text[end : end + 1].isspace()
    if kind == "open":
        inner = _BRACKETS.match(text, at)
        if not inner or inner[1].lstrip().startswith(("seat", "место")):
            raise UnreadableError("error.not_a_move", text=text.word_at(at))
        if not _is_moves(inner[1]):
            return Token(_IDLE), inner.end()
        kind = JOINS if tight and text[at - 1] not in ")]" else BREAK
    return Token(LOOSE if kind == JOINS and not tight else kind), end


def _is_moves(text: str) -> bool:
    """What stands in brackets is a comment, unless it reads as moves."""
    with suppress(KolodaError):
        kinds = {token.kind for token in _tokens(tidy(text), {})}
        return bool(kinds & {MOVE, SEEN, CLOSE}) and LABEL not in kinds
    return False


def _move_or_label(text: Tidied, at: int, opens: bool) -> tuple[Token, int]:
    label = _LABEL.match(text, at) or (_SUBJECT.match(text, at) if opens else None)
    is_name = label and (label[0].endswith(":") or text.typed[at].isupper())
    if label and is_name and not _is_moves(label[0].removesuffix(":")):
        return Token(LABEL), label.end()
    if text[at] == "?":
        raise UnreadableError("error.unseen.move")
    move, end = move_at(text, at)
    if text[end - 1 : end + 1].isalpha() and end < len(text) and not _starts_a_word(text, end):
        raise UnreadableError("error.not_a_move", text=text.word_at(end))  # "a comment" is no A♣
    return _with_its_marks(move, text, len(text[at:end].rstrip(" \t\n:")) + at)


def _starts_a_word(text: Tidied, at: int) -> bool:
    with suppress(UnreadableError):
        return bool(_word_at(text, at) or _mark_at(text, at) or move_at(text, at))
    return False


def _with_its_marks(move: Move, text: Tidied, at: int) -> tuple[Token, int]:
    """Whose it is, how often it is made, and what it turned up."""
    seat, times, sightings = None, 1, tuple[Sighting, ...]()
    if whose := SEAT.match(text, at):
        seat, at = int(whose["seat"]), whose.end()
    if move not in LAYS and (again := _TIMES.match(text, at)):
        times, at = int(again["times"]), again.end()
    if move.word in ("flip", "pull"):
        sightings, at = sightings_after(move, text, at)
    return Token(MOVE, move, seat, sightings, times), at
