"""The home page, and a club's own pages: its players, members and settings."""
