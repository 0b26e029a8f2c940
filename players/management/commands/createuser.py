import secrets
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from okeyserver.http.problems import Problem
from players import accounts


class Command(BaseCommand):
    help = "Add an ordinary account, also while registration is closed, and print its first password."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--bot", action="store_true", help="the account is a program's")

    def handle(self, *args: Any, username: str, bot: bool, **options: Any) -> None:
        password = secrets.token_hex(8)
        try:
            player = accounts.register(username, password, bot, None)
        except Problem as problem:
            raise CommandError(problem.detail) from None
        self.stdout.write(f"Created {player.username}. They can change their password, which is {password}")
