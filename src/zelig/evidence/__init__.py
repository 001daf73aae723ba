"""Scores to likelihood ratios and probabilities."""
