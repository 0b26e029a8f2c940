"""The command. Each part is a package beside this file, with a function `train(run: Run) -> Trained`."""

import os
import signal
import sys
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path
from time import monotonic

from bots.training.files import write
from bots.training.run import Run

# Each part's package, here and in `bots.brain`.
PARTS = {"classic": "classic", "101": "yuzbir"}
SHIPPED_SEED = "okey"
MOST_JOBS, MOST_SCALE = 256, 10


def main(arguments: list[str]) -> None:
    parser = _parser()
    asked = parser.parse_args(arguments)
    if not 1 <= asked.jobs <= MOST_JOBS:
        parser.error(f"--jobs must be from 1 to {MOST_JOBS}")
    if not 0 < asked.scale <= MOST_SCALE:
        parser.error(f"--scale must be above 0, and at most {MOST_SCALE}")
    run = Run(asked.seed, asked.jobs, asked.scale)
    parts = [asked.part] if asked.part else list(PARTS)
    # Whatever can go wrong should do so before the long wait.
    trainers = {part: import_module(f"bots.training.{PARTS[part]}") for part in parts}
    paths = {part: asked.out.expanduser() / PARTS[part] / "weights.json" for part in parts}
    for path in paths.values():
        path.parent.mkdir(parents=True, exist_ok=True)
        if not os.access(path.parent, os.W_OK):
            parser.error(f"cannot write to {path.parent}; name another folder with --out")
    for part in parts:
        start = monotonic()
        write(paths[part], part, run, trainers[part].train(run))
        print(f"Wrote {paths[part]} after {(monotonic() - start) / 60:.1f} minutes.")


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="python -m bots.training",
        description="Trains the hard bots' weights. With no flags, it makes the shipped files again.",
    )
    add = parser.add_argument
    add("part", nargs="?", type=lambda text: text.strip().lower(), choices=PARTS, help="default: both")
    add("--seed", default=SHIPPED_SEED, help="any text; default: %(default)s")
    add("--jobs", type=int, default=os.cpu_count() or 1, metavar="N", help="cores to use; it changes no weight")
    add("--scale", type=float, default=1, metavar="X", help="learn from X times as many rounds; default: 1")
    add("--out", type=Path, default=Path(__file__).parents[1] / "brain", metavar="DIR", help="default: %(default)s")
    return parser


if __name__ == "__main__":
    # A sum that is shared among threads is rounded differently for each number of them.
    os.environ.update(dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"))
    # A KeyboardInterrupt would wait for the threads, which may be compiling. Nothing needs tidying, so Ctrl-C kills.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        main(sys.argv[1:])
    except ModuleNotFoundError as error:
        if error.name not in ("numpy", "numba"):
            raise
        sys.exit(f"Training needs {error.name}. Use ./run train in a checkout, or install okeyserver[train].")
    except OSError as error:
        sys.exit(f"Cannot use {error.filename}: {error.strerror}.")
