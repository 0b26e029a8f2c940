"""What ended rounds and games add up to: statistics and ratings."""
