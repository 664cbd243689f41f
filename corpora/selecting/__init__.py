"""Picking documents: the selection language, what it matches, and periods."""
