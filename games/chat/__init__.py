"""Talk at the table: saying something, and reading or following what was said."""
