"""The engine behind Classic, Casual, Partnership and Çanak."""
