"""Ink to the ZELIG measurements, and their naive Bayes."""
