"""Asking for a place in a tournament, with or without an account."""
