"""Our use of numba: decorators, records shared with Python, and the cache of compiled code."""

from fouine_sim.jit.decorators import cached_njit, compiled, kernel

__all__ = ["cached_njit", "compiled", "kernel"]
