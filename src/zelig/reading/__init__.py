"""Files to pages; label tables; ALTO and PAGE; the layouts of public data sets."""
