"""Delivers events as they happen: woken through Redis, read from PostgreSQL."""
