"""Posts from social networks."""
