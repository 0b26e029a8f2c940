import json
import os
import sys
from argparse import ArgumentTypeError
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from rich.console import Console
from rich.progress import track

from bots.arena.duel import Contest
from bots.arena.entrants import ArenaError
from bots.arena.recording import Recorder
from bots.arena.results import Estimate, Results, results
from bots.arena.run import tallies
from bots.management.arguments import variant_named
from games.engine.notation import plain
from games.engine.options import VARIANTS, BadOption, resolve
from games.engine.shuffle import LAST_ROUND

LIMITS = {"decks": 100_000, "rounds": LAST_ROUND, "jobs": 256}


def _rule(text: str) -> tuple[str, object]:
    name, _, value = text.lower().partition("=")
    if not value.strip():
        raise ArgumentTypeError(f"write {text!r} as NAME=VALUE, with a number, a word, true, false or null")
    try:
        return name.strip(), json.loads(value)
    except ValueError:
        return name.strip(), plain(value.strip())


def _folder(text: str) -> Path:
    if not text.strip():
        raise ArgumentTypeError("name a folder")
    return Path(os.path.expanduser(text))


class Command(BaseCommand):
    help = "Plays one bot against three of another, each deck from every seat. Needs no server."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("challenger", help="easy, medium, hard, baseline, or your own function(sight, rng) as module:function")
        add("field", help="the bot in the other seats; in teams, each bot plays a team")
        add("--variant", type=variant_named, choices=VARIANTS, default="classic")
        add("--rule", type=_rule, action="append", default=[], metavar="NAME=VALUE", help="change an option")
        add("--decks", type=int, default=500, metavar="N", help="default: 500")
        add("--rounds", type=int, default=1, metavar="N", help="play on from each deck for N rounds of its match")
        add("--seed", default="arena", help="any text; the same seed deals the same decks")
        add("--jobs", type=int, default=os.cpu_count() or 1, metavar="N", help="processes; default: one a core")
        add("--record", type=_folder, metavar="DIR", help="save each game there, for verify and the replay viewer")
        add("--json", action="store_true", help="print one line of JSON")

    def handle(self, *args: Any, challenger: str, field: str, variant: str, decks: int, **options: Any) -> None:
        for name, most in LIMITS.items():
            if not 1 <= {"decks": decks, **options}[name] <= most:
                raise CommandError(f"--{name} must be from 1 to {most:,}.")
        # A bot of the user's own lies where they stand.
        sys.path.append(os.getcwd())
        changes = dict(options["rule"])
        console = Console(stderr=True)
        folder, rounds = options["record"], options["rounds"]
        try:
            rules = resolve(variant, changes)
            contest = Contest(challenger, field, variant, rules, options["seed"], rounds, recorded=folder is not None)
            played = tallies(contest, decks, min(options["jobs"], decks))
            if folder:
                played = Recorder(folder, decks, rounds).saving(played)
            found = results(list(track(played, "Decks", decks, console=console, disable=not console.is_terminal)))
        except (ArenaError, BadOption) as error:
            raise CommandError(error) from None
        except KeyboardInterrupt:
            kept = f" The games that were saved in {folder} are whole." if folder else ""
            raise CommandError(f"Stopped.{kept}", returncode=130) from None
        if options["json"]:
            asked = {"challenger": challenger, "field": field, "variant": variant, "rules": changes, "decks": decks}
            self.stdout.write(json.dumps({**asked, "seed": contest.seed, **asdict(found)}))
        else:
            self.stdout.write(_report(contest, decks, found))
            if folder:
                self.stdout.write(f"The games are in {folder}.")


def _report(contest: Contest, decks: int, found: Results) -> str:
    even = f"{0.5 if contest.rules.teams else 0.25:.0%} is even"
    lines = [
        f"{contest.challenger} against {contest.field}, {contest.variant}: "
        f"{decks:,} {'deck' if decks == 1 else 'decks'}, {found.rounds:,} rounds, {found.decided:,} decided",
        f"Share of decided rounds  {_interval(found.share, '.1%')} ({even})",
        f"Points a round           {_interval(found.points, 'z.3f')} (0 is even)",
        *([f"Ahead at the end         {_interval(found.ahead, '.1%')} ({even})"] if contest.rounds > 1 else []),
        f"CPU time a move          {found.median_ms:.2f} ms at the median, {found.p99_ms:.2f} ms at p99",
        "Intervals are 95%.",
    ]
    return "\n".join(lines)


def _interval(estimate: Estimate, form: str) -> str:
    known = [format(figure, form) for figure in (estimate.value, estimate.margin) if figure is not None]
    return " ± ".join(known) or "none"
