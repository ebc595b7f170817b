"""The form to sign up with, its private page, and the organiser's list."""
