"""Everyday English and Spanish, to stand behind a corpus. LICENSE.md says where it comes from."""
