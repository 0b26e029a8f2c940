"""Takes the server's own objects out of an archive, which may hold a whole database."""

import re
from collections.abc import Iterable, Iterator

from okeyserver.local.backups.owning import SHARED_FUNCTION, is_ours

SKIPPED = "Left out: "

_KINDS = (
    "CHECK CONSTRAINT|COMMENT|CONSTRAINT|DEFAULT|FK CONSTRAINT|FUNCTION|INDEX ATTACH|INDEX|MATERIALIZED VIEW DATA|"
    "MATERIALIZED VIEW|PROCEDURE|SEQUENCE OWNED BY|SEQUENCE SET|SEQUENCE|TABLE ATTACH|TABLE DATA|TABLE|TRIGGER|VIEW"
)
# `ID; CATALOG OID KIND SCHEMA NAME … OWNER`, and then perhaps the ids that it depends on. The name of a constraint,
# a default or a trigger starts with its table's.
_ENTRY = re.compile(
    rf"^(?P<id>\d+); \d+ \d+ (?P<kind>{_KINDS}) (?P<schema>\S+) (?P<name>[^\s(]+).*"
    r"(?:\n;\tdepends on: (?P<needs>[\d ]+))?",
    re.MULTILINE,
)
_GO_WITH_THEIR_TABLE = ("COMMENT", "INDEX", "SEQUENCE")
# An administrator's index or trigger on one of our tables may need an extension or a function that is not here.
_OPTIONAL = re.compile(rb"(CREATE INDEX|CREATE TRIGGER|COMMENT ON) .*;\n")
_ATTEMPT = b"""DO $attempt$ BEGIN %s
EXCEPTION WHEN undefined_object OR undefined_function OR undefined_table OR invalid_schema_name THEN
    RAISE WARNING '%s%%, since %%', $what$%s$what$, SQLERRM;
END $attempt$;
"""


class Archive:
    """`listing` is what `pg_restore --list --verbose` prints, and `target` the schema that our tables are to go in."""

    def __init__(self, listing: str, target: str) -> None:
        self.entries = list(_ENTRY.finditer(listing))
        self.target = target
        homes = [each["schema"] for each in self.entries if each.group("kind", "name") == ("TABLE", "games_game")]
        self.home = next((schema for schema in (target, "public", *homes) if schema in homes), "")

    def our_list(self) -> str:
        """For `pg_restore --use-list`."""
        ours: dict[str, None] = {}
        for entry in self.entries:
            if entry["kind"].startswith(_GO_WITH_THEIR_TABLE) and entry["needs"]:
                wanted = not ours.keys().isdisjoint(entry["needs"].split())
            else:
                wanted = is_ours(entry["schema"], entry["name"], self.home)
            if wanted:
                ours[entry["id"]] = None
        return "".join(f"{id};\n" for id in ours)

    def adapted(self, script: Iterable[bytes]) -> Iterator[bytes]:
        """The archive's SQL, made to fit the target. Rows pass through untouched."""
        home = re.compile(rf'(?<![\w"])("?){re.escape(self.home)}\1\.(?!{SHARED_FUNCTION[1]})'.encode())
        target = '"{}".'.format(self.target.replace('"', '""')).encode()
        lines = iter(script)
        for line in lines:
            if self.home != self.target:
                line = home.sub(lambda _: target, line)
            if _OPTIONAL.fullmatch(line):
                line = _ATTEMPT % (line, SKIPPED.encode(), line.rstrip(b";\n"))
            yield line
            if line.startswith(b"COPY ") and line.endswith(b" FROM stdin;\n"):
                for row in lines:
                    yield row
                    if row == b"\\.\n":
                        break
