"""Fits the value of a hand by value iteration.

A hand is worth the mean, over every tile that may come, of what the best throw then leaves. Taking the mean, where a
playout would draw one tile, leaves no luck in the targets.
"""

import numpy as np

from bots.training.classic.lookahead import Kept
from bots.training.classic.simulator.value import DRAWING, INPUTS, NOW
from bots.training.classic.simulator.weights import Weights
from bots.training.fitting import Adam, Array

_SWEEPS, _BATCH, _RATE, _DECAY = 20, 64, 0.004, 1e-4
# Only the order of one decision's throws matters in play, so errors between them count for more, up to a point.
_BETWEEN_THROWS, _OUTLIER = 10, 0.06
_PIECE = 200


class Network:
    """The bot's network, on inputs that are centred and scaled. The first input is 1, and carries the shift."""

    def __init__(self, weights: Weights, inputs: Array) -> None:
        inputs = inputs.reshape(-1, INPUTS).astype(float)
        rarely_set = np.isin(inputs, (0, 1)).all(0)
        self.scale = np.diag(1 / np.maximum(inputs.std(0), np.where(rarely_set, 0.3, 0.01)))
        self.scale[0] = -inputs.mean(0) @ self.scale
        self.scale[0, 0] = 1
        self.hidden, self.direct = (
            np.linalg.solve(self.scale, part.T).astype("f4") for part in (weights.hidden, weights.output[:, :INPUTS])
        )
        self.through = weights.output[:, INPUTS:].T.astype("f4")
        self.adam = Adam(self.hidden, self.direct, self.through)

    def scaled(self, inputs: Array) -> Array:
        return np.tensordot(inputs, self.scale.astype("f4"), 1)

    def __call__(self, scaled: Array) -> Array:
        """The log of the value, and the log of what a draw multiplies it by."""
        rows = scaled.reshape(-1, INPUTS)
        outputs: Array = rows @ self.direct + np.maximum(rows @ self.hidden, 0) @ self.through
        return outputs.reshape(*scaled.shape[:-1], 2)

    def descend(self, rate: float, scaled: Array, errors: Array) -> None:
        rows, errors = scaled.reshape(-1, INPUTS), errors.reshape(-1, 2)
        units = np.maximum(rows @ self.hidden, 0)
        hidden = rows.T @ (errors @ self.through.T * (units > 0)) + _DECAY * self.hidden
        self.adam.descend(rate, hidden, rows.T @ errors, units.T @ errors)

    def unscaled(self) -> tuple[Array, Array]:
        parts = self.scale @ self.hidden, np.vstack([self.scale @ self.direct, self.through])
        hidden, output = (np.ascontiguousarray(part.T) for part in parts)
        return hidden, output


def learn(kept: Kept, weights: Weights, steps: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """New `hidden` and `output`, starting from those of `weights`."""
    network = Network(weights, kept.now)
    inputs = network.scaled(np.stack([kept.now, kept.next_turn], 1))
    for sweep in range(_SWEEPS):
        worth, drawing = targets(kept, network)
        wanted = np.log(worth), np.log(drawing) - network(inputs[:, 1])[..., NOW]
        # A mistake costs in proportion to the hand's chances.
        stakes = worth.mean(1, keepdims=True) / worth.mean() / _BATCH
        for step in range(steps // _SWEEPS):
            rows = rng.integers(len(worth), size=_BATCH)
            batch = inputs[rows]
            said, errors = network(batch), np.zeros((*batch.shape[:-1], 2), "f4")
            miss = said[:, 0, :, NOW] - wanted[NOW][rows]
            apart = (miss - miss.mean(1, keepdims=True)).clip(-_OUTLIER, _OUTLIER)
            errors[:, 0, :, NOW] = stakes[rows] * (miss + _BETWEEN_THROWS * apart)
            errors[:, 1, :, DRAWING] = stakes[rows] * (said[:, 1, :, DRAWING] - wanted[DRAWING][rows])
            done = sweep / _SWEEPS + step / steps
            network.descend(_RATE * min(1, 2 - 2 * done), batch, errors)
    return network.unscaled()


def targets(kept: Kept, network: Network) -> tuple[Array, Array]:
    """What each kept hand is worth, and what it is worth a lap later if it then draws from the pile."""
    pieces = (kept.replies[start : start + _PIECE] for start in range(0, len(kept.replies), _PIECE))
    replies = np.concatenate([network(network.scaled(piece.astype("f4")))[..., NOW] for piece in pieces])
    arrived = np.where(kept.finishes, 1, np.exp(replies.clip(None, 0)) * (1 - kept.reply_feeds))
    drawing = (kept.pile * arrived).sum(-1)
    chosen = (kept.left * np.maximum(arrived, drawing[..., None])).sum(-1)
    # The hazard was counted among throws that fed as usual, and the bot takes off its own throw's feeding itself.
    return (1 - kept.hazard) / (1 - kept.feeds[:, 0].mean()) * chosen, drawing
