"""Names of the same kind as another, found in the lists that name them together."""
