"""What `verify` and `rebuild` do: check stored games against the rules, and projections against the log."""
