"""Figures of merit, as small functions of scores and labels."""
