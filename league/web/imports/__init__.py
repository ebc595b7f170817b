"""Importing a file: choose it, see what was understood, then write it."""
