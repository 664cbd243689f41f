"""The shell. Does no mathematics."""
