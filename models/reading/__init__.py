"""From an answer to the documents behind it: their ids, `read` and `find`."""
