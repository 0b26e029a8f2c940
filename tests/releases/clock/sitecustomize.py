"""Python runs this at start when its folder is on PYTHONPATH. It moves the clock, which then runs on as usual."""

import os
import time

import time_machine

time_machine.travel(time.time() + float(os.environ["CLOCK_SHIFT_SECONDS"]), tick=True).start()
# The moved clock starts to run when it is first read.
time.time()
