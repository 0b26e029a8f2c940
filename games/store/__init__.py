"""A game in PostgreSQL: its log, loading its state, the one write path, and what is cached beside the log."""
