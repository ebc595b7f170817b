"""An evening at real tables: who sits where, the clock, and who may report a result."""
