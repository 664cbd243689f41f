"""Charts and tables in the terminal."""
