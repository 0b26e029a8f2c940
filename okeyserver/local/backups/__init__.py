"""Backups: PostgreSQL's own archive format, written and read by its own programs."""
