"""Exact results with all four hands face up."""

from fouine_sim.solver.solving import NO_LEAD, solve, solve_leads
from fouine_sim.solver.state import TABLE_BYTES

__all__ = ["NO_LEAD", "TABLE_BYTES", "solve", "solve_leads"]
