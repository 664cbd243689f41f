"""How happy the text is."""
