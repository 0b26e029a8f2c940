"""The routes for accounts. A view parses, calls and renders."""
