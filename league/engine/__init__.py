"""Draws, standings and ratings as pure functions of plain data."""
