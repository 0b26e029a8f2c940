"""Classic rounds, compiled with Numba, for a training that needs millions of decisions.

It repeats as much of the solver and the bots as the weights depend on, and its tests hold it to the real ones. Runs
wrap, nobody plays for pairs or shows, and whoever can finish does.
"""
