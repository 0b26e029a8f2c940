"""Looks back on an ended round. `decisions` and `hands` are pure; `keeping` computes a review once and stores it."""
