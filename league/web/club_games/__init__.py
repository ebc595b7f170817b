"""A club's own games, and logging a play."""
