"""The scoresheet, the tables' codes, and the desk."""
