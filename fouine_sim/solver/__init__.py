"""Exact results with all four hands face up."""

from fouine_sim.solver.solving import solve, solve_leads

__all__ = ["solve", "solve_leads"]
