"""The routes for games. A view parses, calls and renders."""
