"""What a refusal says, kept as a template and its values until it is known who will read it.

This module is pure, so the engine may use it. `okeyserver.http.languages` does the translating.
"""

from collections.abc import Callable
from dataclasses import dataclass
from string import Formatter
from typing import Any


class Sentence:
    """Marks a literal template for translation. A value is JSON, a quoted Sentence, or a list of those.

    Besides Python's own formats, a list takes `:spaced` or `:or` in place of its commas, and a quoted sentence takes
    `:clause`, which drops its full stop, or `:capital`.
    """

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    @classmethod
    def marked_elsewhere(cls, template: str) -> "Sentence":
        """For text that `./run sentences` finds where it is declared."""
        return cls(template)

    @property
    def facts(self) -> dict[str, Any]:
        """The values as JSON. A quoted sentence gives its own facts in place of its words."""
        quoted: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for name, value in self.values.items():
            if isinstance(value, Sentence):
                quoted |= value.facts
            elif isinstance(value, list | tuple):
                own[name] = [item.facts if isinstance(item, Sentence) else item for item in value]
            else:
                own[name] = value
        return quoted | own

    def __str__(self) -> str:
        return ENGLISH.say(self)

    def __repr__(self) -> str:
        return repr(str(self))


@dataclass(frozen=True)
class Language(Formatter):
    code: str
    translate: Callable[[str], str]
    thousands_separator: str
    decimal_separator: str

    def say(self, sentence: Sentence) -> str:
        return self.vformat(self.translate(sentence.template), (), sentence.values)

    def format_field(self, value: Any, format_spec: str) -> str:
        match value, format_spec:
            case Sentence(), "clause":
                return self.say(value).removesuffix(".")
            case Sentence(), "capital":
                said = self.say(value)
                return said[:1].upper() + said[1:]
            case Sentence(), _:
                return self.say(value)
            case [*others, last], "or" if others:
                return self.say(Sentence("{others} or {last}", others=others, last=last))
            case [*items], _:
                return (" " if format_spec == "spaced" else ", ").join(self.format_field(item, "") for item in items)
            case int() | float(), _:
                separators = {ord(","): self.thousands_separator, ord("."): self.decimal_separator}
                return format(value, format_spec).translate(separators)
        return format(value, format_spec)


ENGLISH = Language("en", str, ",", ".")
