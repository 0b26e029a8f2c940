import ast
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polib
from django.apps import apps
from django.conf import settings
from django.core.management import BaseCommand

from okeyserver.http.languages import CATALOGUES

# The calls that mark a template, and which of their arguments it is.
MARKERS = {"Sentence": 0, "Quota": 3}


class Command(BaseCommand):
    help = "For contributors: adds the code's new sentences to each catalogue, drops unused ones, and sorts it."

    def handle(self, *args: Any, **options: Any) -> None:
        for path in CATALOGUES.values():
            catalogue = updated(path)
            catalogue.save(str(path))
            self.stdout.write(f"{path}: {len(catalogue.untranslated_entries())} to translate.")


def updated(path: Path) -> polib.POFile:
    """Sorted, and with no line numbers or dates, so that two changes seldom conflict."""
    old, new = polib.pofile(path), polib.POFile(wrapwidth=0)
    new.metadata = old.metadata
    known = {entry.msgid: entry for entry in old}
    new.extend(known.get(template) or polib.POEntry(msgid=template) for template in sorted(templates()))
    return new


def templates() -> set[str]:
    return {ast.literal_eval(call.args[MARKERS[name]]) for _, name, call in calls() if name in MARKERS}


def calls() -> Iterator[tuple[Path, str, ast.Call]]:
    """Every call in the project's apps, with its file and the name that it calls."""
    folders = [Path(app.path) for app in apps.get_app_configs() if app.name in settings.OKEY_APPS]
    for path in (path for folder in folders for path in folder.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name | ast.Attribute):
                yield path, node.func.id if isinstance(node.func, ast.Name) else node.func.attr, node
