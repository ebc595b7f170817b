"""Results: writing them down, reporting them from the tables, confirming and correcting."""
