"""How the hard bot plans a turn.

The server runs this package as it stands. The training compiles it with Numba, and so plays the very same bot many
times as fast. So it keeps to functions, numbers, lists and named tuples, with no generators or methods.
"""
