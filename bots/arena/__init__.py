"""Plays bots against each other on duplicate deals, with no server. docs/bots.md explains it."""
