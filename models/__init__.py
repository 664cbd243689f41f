"""Corpus in, model out. Queries return typed values and never print."""
