"""The first release's way to train the classic hard bot: `python -m benchmarks.tuning [SEED]`. Prefer `./run train`."""

import os
import sys

seed = sys.argv[1] if sys.argv[1:] else "tuning"
os.execv(sys.executable, [sys.executable, "-m", "bots.training", "classic", f"--seed={seed}", *sys.argv[2:]])
