"""Exact odds, the fight solver, simulation and charts."""
