"""The list at the door, its paper, and ticking oneself off."""
