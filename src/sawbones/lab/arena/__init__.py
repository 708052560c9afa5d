"""The simulator's core. Everything but `records`, `loading` and `compiled` is in the subset of Python that Numba takes."""
