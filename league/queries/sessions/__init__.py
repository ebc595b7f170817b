"""Club sessions: which are planned, last time's set-up, and what was played."""
