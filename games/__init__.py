"""Games: the rules, the log, the one write path, and what is read from them."""
