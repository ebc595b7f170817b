"""Seasons, their club sessions, and the night itself."""
