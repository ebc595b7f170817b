"""Club sessions: planning them, and running one."""
