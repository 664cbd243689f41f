"""Answers that need only counting."""
