"""Tournaments: who enters, who sits where, and the standings that follow from the games. See docs/tournaments.md."""
