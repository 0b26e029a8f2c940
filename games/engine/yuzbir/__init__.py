"""The engine behind 101 (yüzbir)."""
