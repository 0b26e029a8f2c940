"""The rules of Okey as pure functions: no Django, clock, randomness or I/O."""
