"""A result as terminal text, JSON, CSV, Markdown or a figure."""
