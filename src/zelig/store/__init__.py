"""The gallery file."""
