"""A tournament's rules in words, and the rule books that a club saves."""
