"""Trains the bots' weights from a seed: `python -m bots.training`. It needs the `train` extra, which no server does."""
