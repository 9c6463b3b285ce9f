"""What a release answered wrongly. Correcting it breaks no promise, so only these may differ."""

import re

from koloda.locales import LANGUAGES, catalogue, say

_TEAMS = re.compile(r'"teams": true')
_NEW_NOTES = re.compile(r'(?ms)^(?:bot_moves|bots) = \[.*?^\]\n|^date = "[-\d]+"\n')  # in a record


def _prompts(lang):
    """A prompt offered moves that could not be made, and left out a transfer."""
    for key in catalogue(lang):
        if key.startswith("ask.") and ".you." in key:
            yield say(key.partition(".you.")[0] + ".you", lang), say(key, lang)


_REWORDED = [pair for lang in LANGUAGES for pair in _prompts(lang)] + [
    ("готово", "всё"),
    ("casual|expert", "casual|skilled|expert"),
    ("Менять стол может только хозяин", "Это может только хозяин стола"),
    ("прежнего нет уже минуту", "прежний уже минуту не на связи или задерживает игру"),
    ("for you, or at the host's", "for you, for someone awaited for a minute, or at the host's"),
]
_BY_BOT = [say("seat.by_bot", lang, name="") for lang in LANGUAGES]
_TIES = tuple(say("event.tie.at_you", lang, others="") for lang in LANGUAGES)
_HEADLINES = tuple(
    say(key, lang, name="")
    for lang in LANGUAGES
    for key in ("table.stood_in", "table.notice.cut", "table.notice.cut.you")
)


def is_corrected(path, old, new):
    if not (isinstance(old, str) and isinstance(new, str)):
        return False
    return (
        _NEW_NOTES.sub("", new) == old
        or (
            path.endswith("/player") and int(new[1:]) < int(old[1:])
        )  # they came back as themselves
        or any(old.replace(was, now) == new for was, now in _REWORDED)
        or ("/events/" in path and new.startswith(_TIES))
        or (path.endswith("/headline") and new.endswith(_HEADLINES))
        or ("/events/" in path and any(mark in new for mark in _BY_BOT))
    )


def is_now_allowed(sent, answer):
    """Teams were refused for want of seats, which are now added. Both are JSON text."""
    return _TEAMS.search(sent) and '"players"' not in sent and "Teams need" in answer
