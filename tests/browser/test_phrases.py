"""The page's phrases, read without a browser."""

import json
import re
from pathlib import Path

import koloda
from koloda.locales import LANGUAGES

PACKAGE = Path(koloda.__file__).parent
PHRASES = {
    lang: {
        key: entry
        for path in (PACKAGE / "locales" / lang).glob("web*.json")
        if path.name != "web-study.json"
        for key, entry in json.loads(path.read_bytes()).items()
    }
    for lang in LANGUAGES
}
OWN = r"(?:real|web|coach|gentle|offline)\."
SCRIPTS = "".join(path.read_text(encoding="utf-8") for path in (PACKAGE / "web").rglob("*.js"))


def holes(entry):
    forms = entry.values() if isinstance(entry, dict) else [entry]
    return {frozenset(re.findall(r"\{(\w+)\}", form)) for form in forms}


def test_both_languages_have_the_same_phrases_with_the_same_holes():
    english, russian = ({k: holes(v) for k, v in PHRASES[lang].items()} for lang in ("en", "ru"))
    assert english == russian


def test_every_phrase_that_the_page_names_exists_and_none_is_left_over():
    named = set(re.findall(rf'"({OWN}[\w.]+)"', SCRIPTS))
    built = [
        re.compile(re.sub(r"\$\{.*?\}", r"\\w+", template))
        for template in re.findall(rf"`({OWN}[^`]+)`", SCRIPTS)
    ]
    assert named <= PHRASES["en"].keys()
    # The offline site's builder uses these, and its own tests look at them.
    for_builder = re.compile(r"offline\.(instead\.|description)")
    unnamed = {key for key in PHRASES["en"].keys() - named if not for_builder.match(key)}
    assert [key for key in unnamed if not any(pattern.fullmatch(key) for pattern in built)] == []
