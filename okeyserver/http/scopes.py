"""What a token may do. Each operation names the scope that it needs."""

from typing import Literal, Protocol, get_args

from okeyserver.http.problems import Problem
from okeyserver.sentences import Sentence

# What a personal token can be given. An app can be given all but `account`.
TokenScope = Literal["play", "social", "tournaments", "account"]
# Every token has `none`. Only a sign-in with a password has `staff`.
Scope = Literal[TokenScope, "none", "staff"]


class Scoped(Protocol):
    def allows(self, scope: Scope) -> bool: ...


def need_scope(token: Scoped, scope: Scope) -> None:
    if token.allows(scope):
        return
    if scope == "staff":
        sentence = Sentence("An app's or a personal token has no {scope} rights. Sign in with a password.", scope=scope)
    else:
        sentence = Sentence("This needs a token with the scope {scope}.", scope=scope)
    raise Problem("insufficient_scope", sentence)


def need_every_scope(token: Scoped) -> None:
    """For a step that leads to a sign-in, which would otherwise have more than the token that took it."""
    for scope in get_args(TokenScope):
        need_scope(token, scope)
