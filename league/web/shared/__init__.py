"""What the pages of every subject have in common."""
