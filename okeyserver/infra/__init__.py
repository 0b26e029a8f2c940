"""The plumbing that every app shares: PostgreSQL, Redis, locks, background work, health and metrics."""
