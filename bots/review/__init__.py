"""Looks back on an ended round. `decisions` and `hands` are pure; `cache` computes a review once and stores it."""
