"""The `okeyserver` command, which `./run` calls too."""

import os
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter
from importlib.util import find_spec
from pathlib import Path

from okeyserver.arguments import between
from okeyserver.local import PROGRAM, Trouble, commands, say
from okeyserver.local.folder import DataFolder, default_folder
from okeyserver.local.up import up

OTHER_USES = """\
other uses:
  %(prog)s createsuperuser   create an admin for the dashboard
  %(prog)s backup FILE       save everything, while the server runs or not
  %(prog)s restore FILE      go back to a backup
  %(prog)s bot NAME ...      play a bot of your own on any server
  %(prog)s COMMAND ...       any management command, on the data folder
  %(prog)s help              list those commands
  %(prog)s test ...          run pytest in a checkout, on servers of its own
  %(prog)s test --fast       run only the quick tests: no browser, no network
  %(prog)s train ...         train the hard bots again, in a checkout
"""


def main() -> None:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
            signal.signal(number, _stop)
    try:
        sys.exit(_dispatch(sys.argv[1:]))
    except Trouble as trouble:
        say(str(trouble))
    except OSError as error:
        if not error.filename:
            raise
        say(f"Cannot use {error.filename}: {error.strerror}.")
    except KeyboardInterrupt:
        sys.exit(130)
    sys.exit(1)


def _dispatch(arguments: list[str]) -> int:
    common = ArgumentParser(prog=PROGRAM, add_help=False, allow_abbrev=False)
    common.add_argument("--data", type=Path, default=default_folder(), metavar="DIR", help="default: %(default)s")
    chosen, rest = common.parse_known_args(arguments)
    folder = DataFolder(chosen.data)
    name = rest.pop(0) if rest and not rest[0].startswith("-") else "up"
    if name == "test":
        if not find_spec("pytest_django"):
            raise Trouble("The tests run in a checkout, with ./run test.")
        return commands.test(rest)
    if name == "train":
        raise Trouble("Train with ./run train in a checkout, or with python -m bots.training and the train extra.")
    if name != "up":
        return commands.manage(folder, [name, *rest])
    options = _up_parser(common).parse_args(rest)
    try:
        up(folder, options.host, options.port, options.web, options.workers)
    except KeyboardInterrupt:
        say("Stopped.")
    return 0


def _up_parser(common: ArgumentParser) -> ArgumentParser:
    parser = ArgumentParser(
        prog=common.prog,
        usage="%(prog)s [up] [--port N] [--host HOST] [--data DIR] [--web N] [--workers N]",
        description="Start the Okey server, with its own PostgreSQL and Redis unless\n"
        "DATABASE_URL and REDIS_URL name others.",
        epilog=OTHER_USES,
        formatter_class=RawDescriptionHelpFormatter,
        parents=[common],
    )
    add = parser.add_argument
    add("--port", type=between(0, 65535), default=8000, metavar="N", help="default: 8000; 0 takes any free one")
    add("--host", type=_host, default="127.0.0.1", help="default: this machine only; 0.0.0.0 is every network")
    add("--web", type=between(1, 16), default=_cores(), metavar="N", help="web processes; default: %(default)s")
    add("--workers", type=between(1, 16), default=1, metavar="N", help="processes that move bots; default: 1")
    return parser


def _cores() -> int:
    """Beyond eight web processes, it is PostgreSQL's connections that run out."""
    return min(8, len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1)


def _host(text: str) -> str:
    if host := text.strip().strip("[]").lower():
        return host
    raise ArgumentTypeError("must not be empty")


def _stop(number: int, frame: object) -> None:
    # A second Ctrl-C must not cut the shutdown short.
    for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(each, signal.SIG_IGN)
    raise KeyboardInterrupt
