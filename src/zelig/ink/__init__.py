"""A page to its ink: clean-up, size, lines and words."""
