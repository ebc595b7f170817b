"""An evening at real tables: who sits where, the clock, and what there is to share."""
