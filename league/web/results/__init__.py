"""Results: the scoresheet, the tables' codes, and the desk."""
