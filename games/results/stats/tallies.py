"""Counts on their way into the tables that hold them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, TypeAlias

import msgspec

from games.models import Activity, PlayerTotals, Rivalry, ServerTotals
from games.models.stats import Tally
from okeyserver.infra.database import query

Key: TypeAlias = tuple[Any, ...]
Rows: TypeAlias = Mapping[Key, Mapping[str, int]]

# Every transaction locks the tables in this order and a table's rows by key, so no two can deadlock.
TABLES: tuple[type[Tally], ...] = (PlayerTotals, Rivalry, ServerTotals, Activity)


class Tallies:
    def __init__(self) -> None:
        self.rows: dict[type[Tally], dict[Key, Counter[str]]] = {table: defaultdict(Counter) for table in TABLES}

    def add(self, table: type[Tally], key: Key, counts: Mapping[str, int]) -> None:
        self.rows[table][key].update(counts)

    def save(self) -> None:
        for table in TABLES:
            add_rows(table, self.rows[table])

    def subtract_stored(self) -> None:
        """Leaves only what the tables lack, or have too much of."""
        for table, rows in self.rows.items():
            for key, counts in _stored(table):
                rows[key].subtract(counts)
            self.rows[table] = {key: counts for key, counts in rows.items() if any(counts.values())}


@cache
def key_columns(table: type[Tally]) -> tuple[str, ...]:
    return tuple(field.attname for field in table._meta.pk_fields)


@cache
def count_columns(table: type[Tally]) -> tuple[str, ...]:
    return tuple(field.attname for field in table._meta.concrete_fields if field.attname not in key_columns(table))


def add_rows(table: type[Tally], rows: Rows) -> None:
    zeros = dict.fromkeys(count_columns(table), 0)
    records = [{**zeros, **counts, **dict(zip(key_columns(table), key, strict=True))} for key, counts in rows.items()]
    if records:
        query(_upsert(table), [msgspec.json.encode(records).decode()])


def correct_rows(table: type[Tally], rows: Rows) -> None:
    """Adds counts that may be negative. A row that comes to nothing goes."""
    add_rows(table, rows)
    table._default_manager.filter(pk__in=list(rows), **dict.fromkeys(count_columns(table), 0)).delete()


@cache
def _upsert(table: type[Tally]) -> str:
    name, key = table._meta.db_table, ", ".join(key_columns(table))
    sums = ", ".join(f"{column} = t.{column} + excluded.{column}" for column in count_columns(table))
    return f"""
    INSERT INTO {name} AS t SELECT * FROM jsonb_populate_recordset(NULL::{name}, %s::jsonb) ORDER BY {key}
    ON CONFLICT ({key}) DO UPDATE SET {sums}
    """


def _stored(table: type[Tally]) -> Iterator[tuple[Key, dict[str, int]]]:
    keys, counts = key_columns(table), count_columns(table)
    for row in table._default_manager.values_list(*keys, *counts).iterator():
        yield row[: len(keys)], dict(zip(counts, row[len(keys) :], strict=True))
