from typing import Any

from django.core.management import BaseCommand, CommandError

from okeyserver.local import Trouble


class OperatorCommand(BaseCommand):
    """A command that starts quickly, and explains in one line what the operator can put right."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except Trouble as trouble:
            raise CommandError(trouble) from None
