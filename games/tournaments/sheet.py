"""The standings as a file for a spreadsheet."""

import re
from io import StringIO

from defusedcsv import csv

from games.tournaments.shapes import Standings

# A spreadsheet that expects the other separator cuts a name there, and would read what follows as a formula.
_FORMULA_AFTER_SEPARATOR = re.compile(r'(?<=[,;])(?=[\s"]*[=+@-])')


def sheet_of(standings: Standings, *, semicolons: bool) -> bytes:
    """Excel reads UTF-8 only after a byte order mark. Where it expects semicolons, it expects decimal commas too."""
    file = StringIO()
    writer = csv.writer(file, delimiter=";" if semicolons else ",")
    stages = len(standings.results[0].by_stage) if standings.results else 0
    by_stage = [f"stage {n + 1}" for n in range(stages)]
    writer.writerow(["rank", "name", "points", "score", "played", *by_stage, "username", "id"])
    for line in standings.results:
        figures = (line.points, line.score, line.played, *line.by_stage)
        numbers = ["" if each is None else str(each).replace(".", "," if semicolons else ".") for each in figures]
        name = _FORMULA_AFTER_SEPARATOR.sub("'", line.player.name)
        writer.writerow([line.rank, name, *numbers, line.player.username, line.player.id])
    return file.getvalue().encode("utf-8-sig")
