"""What ends a run, and what is only waited out."""

from threading import Event

from okeyclient import Problem

from bots.remote.output import log

LONGEST_WAIT_SECONDS = 60


class Fatal(Exception):
    """The run cannot go on, for a reason that the bot's author can put right."""


def raise_if_fatal(problem: Problem) -> None:
    if problem.code == "unauthenticated":
        raise Fatal("The server does not accept this token. It is mistyped, has ended, or is another server's.")
    if problem.code == "insufficient_scope":
        raise Fatal("This token lacks the scope `play`. Make one that has it.")
    if problem.code == "banned":
        raise Fatal(problem.detail)


def wait_out(problem: Problem, stopping: Event) -> None:
    """Returns when the request is worth another try, and raises if it never will be."""
    raise_if_fatal(problem)
    if not (problem.passing or problem.code == "rate_limited" or problem.status >= 500):
        raise problem
    seconds = min(max(problem.retry_after, 2), LONGEST_WAIT_SECONDS)
    # The library has told of those that it tried again by itself.
    if not problem.passing:
        log.warning("%s Trying again in %d s.", problem.detail, seconds)
    stopping.wait(seconds)
