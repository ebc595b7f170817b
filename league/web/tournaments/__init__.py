"""Setting up a tournament, entering it, drawing its rounds and reading its standings."""
