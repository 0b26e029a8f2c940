"""Plays bots against each other on duplicate deals, with no server. docs/writing-bots.md explains it."""
