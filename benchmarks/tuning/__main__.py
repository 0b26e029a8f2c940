"""Learns the hard bot's weights from its own play, and writes them over bots/brain/classic/weights.json.

    python -m benchmarks.tuning [SEED]

It takes about ten minutes of one core. Keep the result only if the arena likes it, on other seeds.
"""

import json
import sys
from pathlib import Path
from random import Random

from benchmarks.tuning import readings, values
from bots.brain.classic import weights

READING_ROUNDS, VALUE_ROUNDS = 900, 450

rng = Random(sys.argv[1] if sys.argv[1:] else "tuning")
# The values are learnt on top of the new readings.
weights.WEIGHTS.update(readings.learn(READING_ROUNDS, rng))
weights.WEIGHTS["value"] = values.learn(VALUE_ROUNDS, rng)
Path(weights.__file__).with_suffix(".json").write_text(json.dumps(weights.WEIGHTS).replace("], ", "],\n") + "\n")
