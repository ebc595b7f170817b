"""Categories, sections and prizes."""
