"""These need no browser."""

import json
import re
from pathlib import Path

import okeyserver
from games.engine.option import options_in
from games.engine.options import VARIANTS
from okeyserver.http.problems import STATUS

STATIC = Path(okeyserver.__file__).parent / "static" / "okey"


def areas(language):
    return {path.stem: json.loads(path.read_text("utf-8")) for path in (STATIC / "words" / language).iterdir()}


ENGLISH = {key: sentence for words in areas("en").values() for key, sentence in words.items()}


def blanks(words):
    return {key: set(re.findall(r"{\w+}", sentence)) for key, sentence in words.items()}


def test_both_languages_have_the_same_keys_and_the_same_blanks():
    english, turkish = ({area: blanks(words) for area, words in areas(language).items()} for language in ("en", "tr"))
    assert turkish == english


def test_the_pages_keep_no_second_copy_of_a_refusal():
    worded = {key.removeprefix("error.") for key in ENGLISH if key.startswith("error.")}
    # The first two are for a proxy's answers, which have no sentence, and the others add what only a page knows.
    assert worded & set(STATUS) == {"unavailable", "too_large", "unauthenticated", "invalid_record"}
    assert [key for key in ENGLISH if key.startswith("limit.")] == [], "Word the limit for people on the server."


def test_no_key_stands_in_two_areas():
    assert sum(map(len, areas("en").values())) == len(ENGLISH)


def test_every_key_that_a_script_names_has_words():
    scripts = "".join(path.read_text("utf-8") for path in STATIC.rglob("*.js"))
    named = set(re.findall(r'\bt\("([^"]+)"', scripts))
    assert len(named) > 100
    assert named - set(ENGLISH) == set()


def test_every_variant_option_and_choice_has_words():
    options = {name: option for variant in VARIANTS.values() for name, option in options_in(variant.rules).items()}
    needed = {f"variant.{name}{part}" for name in VARIANTS for part in ("", ".about")}
    needed |= {f"rule.{name}" for name in options}
    needed |= {f"rule.{name}.{choice}" for name, option in options.items() for choice in option.choices or ()}
    assert needed - set(ENGLISH) == set()
