"""Running an evening at real tables: the clock, the desk, codes and passes."""
