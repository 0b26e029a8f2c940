"""Acts on deadlines: clocks, deals, bots' turns and abandonment."""
