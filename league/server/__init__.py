"""The process behind `clubnight serve`: listeners, addresses and the embedded worker."""
