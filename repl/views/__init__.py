"""A result drawn as terminal text, JSON, CSV, Markdown or a figure."""
