"""Ink to a style vector, and fitting that encoder."""
