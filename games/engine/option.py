"""What an option of the rules is: a switch, a whole number in a range, or one of several words."""

from dataclasses import dataclass, field, fields
from typing import Annotated, Any, Literal, TypeAlias

from games.engine.notation import plain
from okeyserver.sentences import Sentence

OptionValue: TypeAlias = bool | int | str | None
OptionValues: TypeAlias = Annotated[dict[str, OptionValue], "Rules"]
OptionType: TypeAlias = Literal["boolean", "integer", "string"]

_LONGEST_WORD = 100


@dataclass(frozen=True, slots=True)
class Option:
    """`GET /variants` publishes these fields as they stand."""

    type: OptionType
    description: str
    minimum: int | None = None
    maximum: int | None = None
    nullable: bool = False
    choices: tuple[str, ...] | None = None

    def read(self, typed: Any) -> Any:
        """A word in its own spelling, however it was typed. Anything else stays as it is."""
        if self.choices is None or not isinstance(typed, str) or len(typed) > _LONGEST_WORD:
            return typed
        return plain(typed.strip())

    def allows(self, value: object) -> bool:
        if value is None:
            return self.nullable
        if self.choices is not None:
            return value in self.choices
        if self.minimum is not None and self.maximum is not None:
            return type(value) is int and self.minimum <= value <= self.maximum
        return isinstance(value, bool)

    def demand(self, name: str) -> Sentence:
        """What to say of a value that it does not allow."""
        low, high = self.minimum, self.maximum
        if self.choices is not None:
            return Sentence("{option} must be one of: {choices}.", option=name, choices=self.choices)
        if self.type == "boolean":
            return Sentence("{option} must be true or false.", option=name)
        if self.nullable:
            return Sentence(
                "{option} must be a whole number from {minimum} to {maximum}, or null.",
                option=name,
                minimum=low,
                maximum=high,
            )
        return Sentence(
            "{option} must be a whole number from {minimum} to {maximum}.", option=name, minimum=low, maximum=high
        )


def flag(default: bool, description: str) -> Any:
    return _field(default, Option("boolean", description))


def count(default: int | None, minimum: int, maximum: int, description: str, *, nullable: bool = False) -> Any:
    return _field(default, Option("integer", description, minimum, maximum, nullable))


def word(choices: tuple[str, ...], description: str) -> Any:
    """The first choice is the default."""
    return _field(choices[0], Option("string", description, choices=choices))


def options_in(rules: Any) -> dict[str, Option]:
    """By name, for a dataclass whose fields were all made by the three functions above."""
    return {each.name: each.metadata["option"] for each in fields(rules)}


def _field(default: OptionValue, option: Option) -> Any:
    return field(default=default, metadata={"option": option})
