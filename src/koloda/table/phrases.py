"""All that can be said at a table. There is no free chat, so a child can be handed the link."""

from koloda.locales import say

PHRASES = (
    "hello",
    "good_luck",
    "nice_move",
    "oops",
    "thinking",
    "your_turn",
    "back_soon",
    "thanks",
    "good_game",
    "again",
    "bye",
)
REACTIONS = {
    "laugh": "😄",
    "thumbs_up": "👍",
    "clap": "👏",
    "wow": "😮",
    "sad": "😢",
    "hmm": "🤔",
    "cool": "😎",
    "heart": "❤️",
}
NUDGE = "nudge"  # said to the person for whom the table has long been waiting
SAYINGS = (*PHRASES, *REACTIONS, NUDGE)


def text_of(phrase: str, lang: str) -> str:
    return say(f"table.phrase.{phrase}", lang)
