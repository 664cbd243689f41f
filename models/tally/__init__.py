"""`tally`: the size and mood of groups of documents."""
