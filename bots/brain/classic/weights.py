"""What the hard bot has learnt. `benchmarks/tune.py` writes the file."""

import json
from importlib.resources import files

WEIGHTS: dict[str, dict[str, list[list[float]]]] = json.loads(files(__package__).joinpath("weights.json").read_bytes())
