"""Vectors to their nearest pages, and to hands."""
