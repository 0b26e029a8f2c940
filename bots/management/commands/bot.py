import os
import sys
from collections.abc import Callable
from math import inf
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from bots.arena.entrants import ArenaError, find_bot
from bots.management.arguments import variant_named
from bots.remote.output import lines_to, log
from bots.remote.plan import Plan
from bots.remote.runner import Runner
from bots.remote.signing_in import find_player, read_token, sign_in
from bots.remote.trouble import Fatal
from games.engine.options import VARIANTS
from okeyserver.arguments import between

MOST_GAMES_AT_ONCE = 20
_OF_TICKET = ("rated", "teams", "escalating", "bots_after_seconds")


def _list_of(read: Callable[[str], str]) -> Callable[[str], list[str]]:
    return lambda text: [read(word) for word in text.replace(",", " ").split() or [text]]


class Command(BaseCommand):
    help = "Plays a bot on a server, as a bot account: it accepts invitations, and can queue. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("bot", help="easy, medium, hard, baseline, or your own function(sight, rng) as module:function")
        add("--url", default="http://127.0.0.1:8000", help="the server; default: %(default)s")
        add("--token", help="the bot account's; default: OKEY_TOKEN, which other users of the machine cannot see")
        add("--variant", type=_list_of(variant_named), action="extend", help="those that it plays; default: all")
        add("--games", type=between(1, 10**6), default=inf, metavar="N", help="stop after N games")
        add("--think", type=between(0.1, 3600, float), default=20, metavar="SECONDS", help="for a move; default: 20")
        add = parser.add_argument_group("invitations").add_argument
        add("--from", type=_list_of(str), action="extend", metavar="USERNAME", help="accept only at their tables")
        add("--max-invited", type=between(0, MOST_GAMES_AT_ONCE), default=4, metavar="N", help="at once; default: 4")
        add = parser.add_argument_group("matchmaking").add_argument
        add("--queue", type=variant_named, nargs="?", const=True, metavar="VARIANT", help="default: its first variant")
        add("--rated", action="store_const", const=True, help="play other bot accounts for a rating")
        add("--teams", action="store_const", const=True, help="for 101")
        add("--escalating", action="store_const", const=True, help="for 101")
        add(
            "--bots-after",
            dest="bots_after_seconds",
            type=between(0, 3600, float),
            metavar="SECONDS",
            help="let the server's bots fill the table; default: 30, or never if rated",
        )
        add("--max-queued", type=between(1, MOST_GAMES_AT_ONCE), default=1, metavar="N", help="at once; default: 1")

    def handle(self, *args: Any, **options: Any) -> None:
        # A bot of the user's own lies where they stand.
        sys.path.append(os.getcwd())
        try:
            _run(**options)
        except (ArenaError, Fatal) as error:
            raise CommandError(error) from None
        except KeyboardInterrupt:
            sys.exit(130)


def _run(bot: str, url: str, token: str | None, **options: Any) -> None:
    token = read_token(token or os.environ.get("OKEY_TOKEN", ""))
    queue = options["queue"]
    variants = _playable(bot, options["variant"])
    ticket = _ticket(variants[0] if queue is True else queue, options)
    if ticket:
        find_bot(bot, VARIANTS[ticket["variant"]].rules)
        if ticket["variant"] not in variants:
            raise Fatal(f"--queue asks for {queue}, which --variant leaves out.")
    with lines_to(sys.stdout, token) as outage:
        client, account = sign_in(url, token)
        hosts = {find_player(client, username) for username in options["from"] or ()}
        most = options["max_invited"], options["max_queued"]
        plan = Plan(bot, variants, ticket, hosts, *most, games=options["games"], think_seconds=options["think"])
        log.info("Signed in to %s as %s. %s plays %s.", client.server, account["username"], bot, ", ".join(variants))
        if plan.most_invited:
            log.info("Waiting for invitations from %s.", ", ".join(options["from"] or ["anyone"]))
        Runner(client, plan, outage).run()


def _playable(bot: str, asked: list[str] | None) -> list[str]:
    """Unless they are named, the variants that a built-in bot cannot play are left out."""
    playable = []
    for variant in dict.fromkeys(asked or VARIANTS):
        try:
            find_bot(bot, VARIANTS[variant].rules)
            playable.append(variant)
        except ArenaError:
            if asked or not playable:
                raise
    return playable


def _ticket(variant: str | None, options: dict[str, Any]) -> dict[str, Any] | None:
    ticket = {name: options[name] for name in _OF_TICKET if options[name] is not None}
    if variant is None:
        if ticket:
            raise Fatal("--rated, --teams, --escalating and --bots-after are for matchmaking. Add --queue.")
        return None
    rules = {name: ticket.pop(name) for name in ("teams", "escalating") if name in ticket}
    if rules and variant != "101":
        raise Fatal("--teams and --escalating are for --queue 101. Classic in teams is --queue partnership.")
    return {"variant": variant, "rules": rules, **ticket}
