"""Statistics: counted as rounds and games end, and read without scanning history. See docs/statistics.md."""
