"""What a part of the training is given, and what it gives back."""

import sys
from dataclasses import dataclass
from hashlib import sha256
from typing import Any


@dataclass(frozen=True, slots=True)
class Run:
    """The weights depend on `seed` and `scale`, and never on `jobs`."""

    seed: str
    jobs: int = 1
    scale: float = 1

    def size(self, full: int, least: int = 1) -> int:
        """How many of something this run makes, where a full run makes `full`."""
        return max(least, round(full * self.scale))

    def seed_for(self, *purpose: object) -> int:
        """A seed for one step, or one piece of a step, that no other shares."""
        return int.from_bytes(sha256(":".join(map(str, ("training", self.seed, *purpose))).encode()).digest()[:16])

    def say(self, progress: str) -> None:
        print(progress, file=sys.stderr, flush=True)


@dataclass(frozen=True, slots=True)
class Trained:
    """`weights` become the keys of the weights file, and `sizes` say how much they were learnt from."""

    weights: dict[str, Any]
    sizes: dict[str, int]
