"""Season tables, from plain data. docs/reference/seasons.md gives the rules."""
