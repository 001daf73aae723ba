"""Tells who wrote a piece of handwriting, and how sure that is."""
