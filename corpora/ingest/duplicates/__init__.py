"""Which incoming messages a corpus has already. Start with `rules`."""
