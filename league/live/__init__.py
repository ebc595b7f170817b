"""What keeps open pages up to date without a thread for each: event streams and shared pages."""
