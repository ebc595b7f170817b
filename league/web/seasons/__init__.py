"""Seasons: their tables and their settings."""
