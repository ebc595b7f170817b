"""Results: a match's scoresheets, who may write on them, and what the sides reported."""
