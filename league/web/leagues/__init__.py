"""Team leagues: setting one up, and its pages."""
