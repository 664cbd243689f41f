"""Stories: bursts of words that belong together."""
