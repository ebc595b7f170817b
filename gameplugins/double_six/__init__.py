"""What games with a double-six set share: tiles, the chain and the table. It is no game."""
