"""Plays real games against a running server over HTTP, and measures them beside two floors."""
