"""Every refusal is a marked sentence, and every marked sentence is translated."""

import ast
from string import Formatter

import polib
import pytest

from okeyserver.http import problems
from okeyserver.http.languages import CATALOGUES
from okeyserver.management.commands.sentences import calls, updated

# Which argument is the sentence. Text that arrives through a variable is left to mypy.
REFUSALS = dict.fromkeys(("Problem", "invalid", "Refusal", "BadOption", "BadRecord", "Difference"), 1)
REFUSALS |= dict.fromkeys(("BadTile", "BadName"), 0)

each_catalogue = pytest.mark.parametrize("path", CATALOGUES.values(), ids=CATALOGUES)


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def is_text(node):
    if isinstance(node, ast.IfExp):
        return is_text(node.body) or is_text(node.orelse)
    if isinstance(node, ast.Call):
        return ast.unparse(node.func).rpartition(".")[2] in ("str", "format", "join")
    return isinstance(node, ast.Constant | ast.JoinedStr | ast.BinOp)


def is_sound(sentence):
    template, given = sentence.args[0], {keyword.arg for keyword in sentence.keywords}
    return isinstance(template, ast.Constant) and (None in given or placeholders(template.value) <= given)


def test_every_refusal_is_a_literal_template_with_all_its_values():
    faults = [
        f"{path}:{call.lineno}"
        for path, name, call in calls()
        if (name in REFUSALS and is_text(call.args[REFUSALS[name]])) or (name == "Sentence" and not is_sound(call))
    ]
    assert faults == [], 'Write Sentence("You do not hold {tile}.", tile=tile)'


@pytest.mark.slow
@each_catalogue
def test_the_catalogue_is_up_to_date(path):
    assert path.read_text("utf-8") == str(updated(path)), "./run sentences"


@each_catalogue
def test_every_sentence_is_translated_with_the_same_values(path):
    entries = polib.pofile(path)
    assert [entry.msgid for entry in entries if not entry.translated()] == []
    assert [entry.msgid for entry in entries if placeholders(entry.msgid) != placeholders(entry.msgstr)] == []


def test_every_status_has_a_title():
    assert set(problems.STATUS.values()) <= problems.TITLES.keys()
