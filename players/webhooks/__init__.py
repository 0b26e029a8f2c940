"""Sends an app the notices of the players who granted it `play`."""
