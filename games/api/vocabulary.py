"""The game's own types, as the schema names them."""

from games.engine.classic.scoring import CAUSES as CLASSIC_CAUSES
from games.engine.match import Status
from games.engine.option import Option, options_in
from games.engine.options import VARIANTS, ClassicRules, YuzbirRules
from games.engine.tiles import TILES
from games.engine.yuzbir.scoring import CAUSES as YUZBIR_CAUSES
from okeyserver.http.components import Schema, define, name_literal


def _one_of(*words: str) -> Schema:
    return {"type": "string", "enum": list(words)}


def _variants() -> Schema:
    # Generators need a name for each value, and 101 is none.
    return _one_of(*VARIANTS) | {"x-enum-varnames": [name.replace("101", "yuzbir").upper() for name in VARIANTS]}


def _rules() -> Schema:
    properties: dict[str, Schema] = {}
    for family, rules in (("Classic family", ClassicRules), ("101", YuzbirRules)):
        for name, option in options_in(rules).items():
            in_both = properties.get(name, {}).get("description", "")
            properties[name] = _values(option) | {"description": f"{in_both} {family}: {option.description}".strip()}
    return {"type": "object", "properties": properties}


def _values(option: Option) -> Schema:
    limits = {"minimum": option.minimum, "maximum": option.maximum, "enum": option.choices and list(option.choices)}
    schema = {"type": option.type} | {name: limit for name, limit in limits.items() if limit is not None}
    return {"anyOf": [schema, {"type": "null"}]} if option.nullable else schema


define(
    "Tile",
    "A colour (`Y` yellow, `B` blue, `K` black or `R` red) and a number, or `J` for a false joker.",
    lambda: _one_of(*TILES),
)
define("Variant", "A kind of Okey. `GET /variants` describes each.", _variants)
name_literal("Status", "How far a game has come.", Status)
define("Cause", "What a score line is for.", lambda: _one_of(*CLASSIC_CAUSES, *YUZBIR_CAUSES))
define("Rules", "Options of the rules. A variant has only those of its family; see `GET /variants`.", _rules)
