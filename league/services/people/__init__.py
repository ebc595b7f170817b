"""Looking after people: merging duplicates, handing over their data, and forgetting them."""
