"""A package, unlike the other folders of tests, so that its clubs are built only once."""
