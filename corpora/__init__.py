"""Text in, Corpus out. Knows no model and no terminal."""
