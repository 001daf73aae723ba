"""Made-up writers, and other pens, papers and cameras for real ones."""
