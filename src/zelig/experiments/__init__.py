"""Protocols, and the papers' tables."""
