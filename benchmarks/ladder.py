"""Plays the classic bots' ladder in the arena, and draws it as docs/images/ladder.png.

python -m benchmarks.ladder [RESULTS]

It takes about fifteen minutes of one core. RESULTS, a file of the arena's JSON lines, is drawn without playing.
"""

import json
import subprocess
import sys
from pathlib import Path

from matplotlib import pyplot

from games.engine.options import VARIANTS

# Each pairing's decks in Classic, Casual, Partnership and Çanak.
DECKS = {
    ("easy", "medium"): (400, 400, 500, 50),
    ("hard", "medium"): (2000, 400, 500, 50),
    ("medium", "easy"): (2000, 400, 500, 50),
    ("hard", "baseline"): (2000,),
}
# The pot needs a few deals to grow.
ROUNDS = {"classic": 1, "casual": 1, "partnership": 1, "canak": 10}
PICTURE = Path(__file__).parents[1] / "docs" / "images" / "ladder.png"


def play() -> list[str]:
    lines = []
    for pairing, counts in DECKS.items():
        for (variant, rounds), decks in zip(ROUNDS.items(), counts, strict=False):
            options = [f"--variant={variant}", f"--decks={decks}", f"--rounds={rounds}", "--seed=ladder", "--json"]
            command = [sys.executable, "-m", "okeyserver", "arena", *pairing, *options]
            lines.append(subprocess.check_output(command, text=True))
            print(lines[-1], end="")
    return lines


def draw(results: list[dict]) -> None:
    figure, panels = pyplot.subplots(1, len(ROUNDS), figsize=(11, 3), sharey=True, layout="constrained")
    for panel, variant in zip(panels, ROUNDS, strict=True):
        shares = {(each["challenger"], each["field"]): each["share"] for each in results if each["variant"] == variant}
        even = 50 if VARIANTS[variant].rules.teams else 25
        for row, pairing in enumerate(DECKS):
            if pairing in shares:
                share, margin = (100 * shares[pairing][part] for part in ("value", "margin"))
                panel.errorbar(share, row, xerr=margin, fmt="o", markersize=4, color=f"C{row}", capsize=4)
                panel.annotate(f"{share:.1f}", (share, row), (0, 8), textcoords="offset points", ha="center")
        panel.axvline(even, color="#999999", linestyle="--", linewidth=1)
        panel.set(title=VARIANTS[variant].title, xlim=(0, 2.2 * even if even < 50 else 100), ylim=(3.5, -0.7))
        panel.set_yticks(range(len(DECKS)), [" against ".join(pairing) for pairing in DECKS])
        panel.spines[["top", "right"]].set_visible(False)
    figure.supxlabel("Share of decided rounds (%), with 95% intervals. The dashed line is even.", fontsize=10)
    figure.savefig(PICTURE, dpi=110)


if __name__ == "__main__":
    draw([json.loads(line) for line in (Path(sys.argv[1]).read_text().splitlines() if sys.argv[1:] else play())])
