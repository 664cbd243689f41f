"""Files in, documents out: finding files, dates, cleaning, duplicates and the load report."""
