"""Club sessions and seasons."""
