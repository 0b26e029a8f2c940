"""Writes a weights file, with a note of how it was made."""

import json
import shlex
from pathlib import Path

from bots.training.run import Run, Trained


def write(path: Path, part: str, run: Run, trained: Trained) -> None:
    command = ["python", "-m", "bots.training", part, f"--seed={run.seed}"]
    if run.scale != 1:
        command.append(f"--scale={run.scale}")
    made = {"command": shlex.join(command), "seed": run.seed, "sizes": trained.sizes}
    text = json.dumps({"made": made, **trained.weights}, allow_nan=False)
    # A server that starts meanwhile must not read half a file.
    draft = path.with_suffix(".draft")
    draft.write_text(text.replace("], ", "],\n").replace("}, ", "},\n") + "\n")
    draft.replace(path)
