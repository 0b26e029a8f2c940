from argparse import ArgumentParser
from contextlib import suppress
from getpass import getpass, getuser
from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError
from django.db import transaction

from okeyserver.http.problems import Problem
from players import accounts, passwords
from players.finding import id_of_username
from players.models import Player

TRIES = 3


class Command(changepassword.Command):
    help = "Set a player's password, and sign all their devices out."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)  # type: ignore[arg-type]
        parser.add_argument(
            "--stolen", action="store_true", help="also remove the recovery code and the e-mail address"
        )

    def handle(self, *args: Any, **options: Any) -> str:
        username = options["username"] or getuser()
        player = Player.objects.filter(pk=id_of_username(username) or "").first()
        if player is None:
            raise CommandError(f"There is no player with the username {username!r}.")
        hashed = self._ask(player)
        with transaction.atomic():
            passwords.lock(player)
            if Player.objects.get(pk=player.pk).deleted:
                raise CommandError("This account has just been deleted.")
            passwords.replace(player, hashed)
            if options["stolen"]:
                accounts.forget_recovery(player)
        return f"Changed the password of {player.username}, and signed all their devices out."

    def _ask(self, player: Player) -> str:
        with suppress(EOFError, KeyboardInterrupt):
            for _ in range(TRIES):
                password = getpass(f"New password for {player.username}: ")
                if password != getpass("Again: "):
                    self.stderr.write("The two differ.")
                    continue
                try:
                    return passwords.hash_new(password, "password")
                except Problem as problem:
                    self.stderr.write(problem.detail)
        raise CommandError("The password is unchanged.")
