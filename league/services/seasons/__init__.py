"""Seasons and their play-offs."""
