"""Players' pages, ratings and honours, merging and privacy."""
