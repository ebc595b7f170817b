"""Rules as the sentences that a club would pin to its notice board, made from the settings."""
