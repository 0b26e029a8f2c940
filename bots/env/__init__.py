"""Okey as a PettingZoo environment. These names are public, and docs/environment.md describes them."""

try:
    import gymnasium  # noqa: F401
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"bots.env needs {error.name}, which comes with the `env` extra. In a checkout, run: pip install '.[env]'",
        name=error.name,
    ) from None

from bots.env.environment import OkeyEnv, env
from bots.env.translation import action_names, actions_for, as_bot, encode, layout, move_for

__all__ = ["OkeyEnv", "action_names", "actions_for", "as_bot", "encode", "env", "layout", "move_for"]
