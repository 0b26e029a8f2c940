"""Chooses the language of a refusal. None is ever activated, so a request that is not refused pays nothing."""

from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

import polib
from django.utils.formats import get_format
from django.utils.translation.trans_real import DjangoTranslation, parse_accept_lang_header

from okeyserver.sentences import ENGLISH, Language

CATALOGUES = {path.stem: path for path in (Path(__file__).parents[1] / "locale").glob("*.po")}


def negotiate(accept_language: str) -> Language:
    for tag, weight in parse_accept_lang_header(accept_language):
        code = tag.partition("-")[0]
        if weight and code in ("*", ENGLISH.code):
            break
        if weight and code in CATALOGUES:
            return _load(code)
    return ENGLISH


@cache
def _load(code: str) -> Language:
    """The catalogue is compiled in memory, so there is no .mo file to build or to keep up to date."""
    translation = DjangoTranslation(code)
    translation.merge(GNUTranslations(BytesIO(polib.pofile(CATALOGUES[code]).to_binary())))
    thousands, decimal = (get_format(name, code) for name in ("THOUSAND_SEPARATOR", "DECIMAL_SEPARATOR"))
    return Language(code, translation.gettext, thousands, decimal)
