"""A player's history, a club's honours, and all that is held about one person."""
