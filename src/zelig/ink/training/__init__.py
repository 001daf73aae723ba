"""Fitting the clean-up's networks, on open handwriting and synthetic pages."""
