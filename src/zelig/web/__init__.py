"""The website and its HTTP API."""
