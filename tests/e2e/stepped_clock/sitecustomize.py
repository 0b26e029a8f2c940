"""Python runs this at start when its folder is on PYTHONPATH. The clock is off by the seconds in CLOCK_STEP_FILE."""

import os
import sys
import threading
import time
from pathlib import Path

import time_machine

step_file = Path(os.environ["CLOCK_STEP_FILE"])
boot = time.time() - time.monotonic()


def follow(applied=0):
    while True:
        if (step := int(step_file.read_text() or applied)) != applied:
            time_machine.travel(boot + time.monotonic() + step, tick=True).start()
            time.time()
            applied = step
        time.sleep(0.05)


if "okeyserver.management" in sys.orig_argv:
    threading.Thread(target=follow, daemon=True).start()
