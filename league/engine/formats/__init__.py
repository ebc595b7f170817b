"""The formats, by key."""
