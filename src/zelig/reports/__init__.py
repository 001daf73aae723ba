"""Results to tables, pictures and HTML."""
