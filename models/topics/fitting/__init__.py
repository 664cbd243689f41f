"""Training a topic model, and choosing its size."""
