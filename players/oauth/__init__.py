"""Other people's apps, and the grants by which players let them in."""
