"""Clubs, tournaments and seasons: the one Django app."""
