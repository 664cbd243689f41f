"""Builds that run in the background, in a process of their own."""
