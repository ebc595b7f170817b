"""Setting the site up, signing in, and one's own account."""
