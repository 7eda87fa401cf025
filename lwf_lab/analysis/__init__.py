"""Odds, sweeps, tuning and simulation, as DataFrames."""
