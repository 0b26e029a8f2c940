import socket
from argparse import ArgumentParser
from typing import Any

from okeyserver.infra import health
from okeyserver.local import Trouble
from okeyserver.management.base import OperatorCommand


class Command(OperatorCommand):
    help = "A container's health check: fail unless a process of that role on this host has just been heard from."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("role", choices=["web", "moves", "reviews", "scheduler"])

    def handle(self, *args: Any, role: str, **options: Any) -> None:
        heard = health.processes()
        if heard is None:
            raise Trouble("Redis does not answer.")
        if (role, socket.gethostname()) not in {(process.role, process.host) for process in heard}:
            raise Trouble(f"No {role} process on this host has been heard from in {health.SILENT_SECONDS:g} seconds.")
