"""Club sessions: planning them, who comes, and running one."""
