"""A league's fixture list: who is at home to whom on which night, for all divisions at once."""
