"""Chats saved as text, where a header line starts each message."""
