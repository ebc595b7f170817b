"""Season tables, from plain data. docs/seasons.md gives the rules."""
