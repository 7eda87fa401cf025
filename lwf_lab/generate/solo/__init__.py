"""Generators for solo play: hexes, their weather and discoveries, and characters."""
