"""Ink to gender and handedness; the two networks of Wang, Li and Cai."""
