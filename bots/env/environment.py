"""The AEC environment: it deals, passes the turn on, and hands out the rewards."""

from collections.abc import Mapping
from random import Random
from typing import Any, SupportsIndex

from gymnasium import spaces
from pettingzoo import AECEnv

from bots.arena.entrants import ArenaError, Bot, find_bot, level_of
from bots.arena.game import Game
from bots.env import actions, observation
from bots.env.decision import Decision
from bots.env.observation import Observation, observation_of
from bots.env.rendering import text_of
from games.engine.events import SEATS
from games.engine.options import ClassicRules, Rules
from games.engine.sight import Sight
from games.engine.sights import sight_of

AGENTS = tuple(f"player_{seat}" for seat in SEATS)
_RENDER_MODES = ["ansi", "human"]
# This brings the rewards of 101 to the size of the classic ones.
_YUZBIR_POINTS_A_REWARD = 101


class OkeyEnv(AECEnv):  # type: ignore[misc]
    """An episode lasts `rounds` deals, or with None a whole match.

    `opponents` gives some seats a bot, by its name in the arena or as a function. Each other seat is an agent.
    """

    metadata = {"name": "okey_v0", "render_modes": _RENDER_MODES, "is_parallelizable": False}

    def __init__(
        self,
        variant: str = "classic",
        rules: Mapping[str, Any] | Rules | None = None,
        *,
        rounds: int | None = 1,
        opponents: Mapping[int, str | Bot] | None = None,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}.")
        opponents = opponents or {}
        if not isinstance(opponents, Mapping) or not set(opponents) < set(SEATS):
            raise ValueError("opponents must give bots to at most three of the seats 0 to 3, as in {1: 'medium'}.")
        # It checks the arguments now. No episode is played on it.
        self._game = Game(variant, rules, rounds=rounds)
        self.variant, self.rules, self.render_mode = self._game.variant, self._game.rules, render_mode
        self._rounds = rounds
        self._bots = {seat: _bot(bot, self.rules) for seat, bot in opponents.items()}
        self._levels = [level_of(bot) if isinstance(bot := opponents.get(seat), str) else None for seat in SEATS]
        self._rng = Random()
        self._decision: Decision | None = None

        classic = isinstance(self.rules, ClassicRules)
        fields, names = (observation.CLASSIC, actions.CLASSIC) if classic else (observation.YUZBIR, actions.YUZBIR)
        self._points_a_reward = 1 if classic else _YUZBIR_POINTS_A_REWARD
        self.possible_agents = [AGENTS[seat] for seat in SEATS if seat not in opponents]
        # So that `agent_iter` and `last` get as far as asking for a reset.
        self.agents, self.agent_selection = list(self.possible_agents), self.possible_agents[0]
        self.observation_spaces = {agent: observation.space_of(fields, len(names)) for agent in self.possible_agents}
        self.action_spaces: dict[str, Any] = {agent: spaces.Discrete(len(names)) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: SupportsIndex | None = None, options: dict[str, Any] | None = None) -> None:
        """Without a seed, the deals go on from the last one that was given. It has no `options`."""
        if seed is not None:
            self._rng = Random(int(seed))
        self._decision = None
        self._deal()
        # An opponent may end a round before any agent has moved, and an episode cannot start with its reward.
        while self._game.results:
            self._deal()
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._pass_the_turn()
        if self.render_mode == "human":
            self.render()

    def step(self, action: SupportsIndex | None) -> None:
        """An action that the mask does not allow raises ValueError, and changes nothing."""
        decision, agent = self._need_episode(), self.agent_selection
        if not self.agents:
            raise RuntimeError("The episode is over. Call reset().")
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        move = decision.choose(action)  # type: ignore[arg-type]
        self._cumulative_rewards[agent] = 0.0
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if move is not None:
            rounds_before = len(self._game.results)
            # If an opponent fails, the next action must not be played from its seat.
            self._decision = None
            self._game.apply(move)
            self._play_opponents()
            if len(self._game.results) > rounds_before:
                self._reward(rounds_before)
            self._pass_the_turn()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        decision = self._need_episode()
        return observation_of(decision if agent == AGENTS[decision.sight.seat] else Decision(self.sight(agent)))

    def sight(self, agent: str | None = None) -> Sight:
        """What a bot in the agent's seat would be given. By default, the agent is the one on turn."""
        seat = self._need_episode().sight.seat
        if agent is not None and agent not in self.possible_agents:
            raise ValueError(f"{agent!r} is not an agent. They are: {', '.join(self.possible_agents)}.")
        return self._game.sight(seat if agent is None else AGENTS.index(agent))

    def export(self) -> bytes:
        """The episode so far, as a file for `verify` and the replay viewer."""
        self._need_episode()
        return self._game.export()

    def render(self) -> str | None:
        """The table as the agent on turn sees it."""
        if self.render_mode != "human":
            return text_of(self._need_episode())
        print(text_of(self._need_episode()), end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this method beside `render`."""

    def _need_episode(self) -> Decision:
        if self._decision is None:
            raise RuntimeError("No episode is in play. Call reset().")
        return self._decision

    def _deal(self) -> None:
        seed, dealer = self._rng.getrandbits(128), self._rng.randrange(4)
        self._game = Game(self.variant, self.rules, seed=seed, rounds=self._rounds, dealer=dealer, levels=self._levels)
        # The opponents have dice of their own, so that the next deal does not depend on how this one is played.
        self._dice = Random(self._rng.getrandbits(64))
        self._play_opponents()

    def _play_opponents(self) -> None:
        while (seat := self._game.turn) in self._bots:
            try:
                self._game.play(self._bots[seat](self._game.sight(), self._dice))
            except Exception as error:
                error.add_note(f"The opponent in seat {seat} failed to move, which ends the episode.")
                raise

    def _reward(self, first_round: int) -> None:
        for gains in map(self._game.gains, self._game.results[first_round:]):
            for agent in self.agents:
                self.rewards[agent] += gains[AGENTS.index(agent)] / self._points_a_reward
        self._accumulate_rewards()

    def _pass_the_turn(self) -> None:
        seat = self._game.turn
        if seat is None:
            seat = AGENTS.index(self.agents[0])
            self.terminations = dict.fromkeys(self.agents, True)
            for agent in self.agents:
                own = AGENTS.index(agent)
                self.infos[agent] = {"score": self._game.scores[own], "rank": self._game.ranks[own]}
        self.agent_selection = AGENTS[seat]
        self._decision = Decision(sight_of(self._game.table.match, seat, with_moves=False))


env = OkeyEnv


def _bot(bot: str | Bot, rules: Rules) -> Bot:
    try:
        return bot if callable(bot) else find_bot(str(bot), rules)
    except ArenaError as error:
        raise ValueError(error) from None
