"""An evening at real tables: the clock, the projector, printing, and who sits where."""
