"""Where people meet a game: creating it, finding a seat, playing, and who may see it."""
