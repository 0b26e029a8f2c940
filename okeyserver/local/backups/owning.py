"""Which objects of a database are the server's. It may share the database with an administrator's own."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from django.apps import apps
from psycopg import Connection

# pgtrigger keeps this function in `public`, wherever the tables are.
SHARED_FUNCTION = ("public", "_pgtrigger_should_ignore")

_SCHEMA = """
SELECT coalesce(
    (SELECT nspname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
     WHERE c.oid = to_regclass('django_migrations')),
    current_schema(), 'public')
"""
_OBJECTS = """
WITH objects AS (
    SELECT tableoid AS catalog, oid, reltype, relnamespace AS namespace, relname AS name, CASE relkind
        WHEN 'r' THEN 'TABLE' WHEN 'p' THEN 'TABLE' WHEN 'f' THEN 'FOREIGN TABLE' WHEN 'S' THEN 'SEQUENCE'
        WHEN 'v' THEN 'VIEW' WHEN 'm' THEN 'MATERIALIZED VIEW' END AS kind
    FROM pg_class
    UNION ALL SELECT tableoid, oid, 0, pronamespace, proname, 'ROUTINE' FROM pg_proc
)
SELECT kind, nspname, name, (pg_identify_object(catalog, o.oid, 0)).identity, o.oid, reltype,
    (SELECT relname FROM pg_depend JOIN pg_class c ON c.oid = refobjid
     WHERE kind = 'SEQUENCE' AND classid = catalog AND objid = o.oid AND deptype IN ('a', 'i') LIMIT 1),
    EXISTS (SELECT FROM pg_depend WHERE classid = catalog AND objid = o.oid AND deptype = 'e')
FROM objects o JOIN pg_namespace n ON n.oid = namespace
WHERE kind IS NOT NULL AND nspname IN (%s, 'public')
"""
_DEPENDENTS = """
SELECT DISTINCT pg_describe_object(classid, objid, 0), (pg_identify_object_as_address(classid, objid, 0)).object_names
FROM pg_depend WHERE deptype = 'n' AND refobjid = ANY(%s::oid[]) ORDER BY 1
"""


def is_ours(schema: str, name: str, home: str) -> bool:
    """`home` is the schema of our tables. Names are enough, so this holds for any version's database or backup."""
    tables, prefixes = _names()
    return (schema, name) == SHARED_FUNCTION or (schema == home and (name in tables or name.startswith(prefixes)))


@cache
def _names() -> tuple[set[str], tuple[str, ...]]:
    tables = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    # Django's labels, such as `admin` and `auth`, are words that anybody might start a name with.
    labels = [app.label for app in apps.get_app_configs() if not app.name.startswith("django.")]
    return tables | {"django_migrations"}, tuple(f"{label}_" for label in labels)


@dataclass(frozen=True)
class Object:
    kind: str
    schema: str
    name: str
    identity: str
    oid: int
    row_type: int
    # For a column's sequence, the table of that column.
    table: str | None
    from_extension: bool

    def is_ours(self, home: str) -> bool:
        return is_ours(self.schema, self.table or self.name, home) and not self.from_extension


class Contents:
    """The tables, views, sequences and functions of our schema and of `public`."""

    def __init__(self, connection: Connection[Any]) -> None:
        [(self.home,)] = connection.execute(_SCHEMA)
        found = [Object(*row) for row in connection.execute(_OBJECTS, [self.home])]
        self.ours = [each for each in found if each.is_ours(self.home)]
        self.other_tables = [each for each in found if each.kind != "ROUTINE" and not each.is_ours(self.home)]
        oids = [oid for each in self.ours for oid in (each.oid, each.row_type) if oid]
        names = [[each.schema, each.name] for each in self.ours]
        # Such as an administrator's view of our tables. Dropping those would take it along.
        self.built_on_ours = [what for what, path in connection.execute(_DEPENDENTS, [oids]) if path[:2] not in names]

    def drop_ours(self) -> bytes:
        whole = [each for each in self.ours if not each.table]
        return "".join(f"DROP {each.kind} IF EXISTS {each.identity} CASCADE;\n" for each in whole).encode()
