"""What players are to each other: friends, or blocked."""
