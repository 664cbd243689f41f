"""The command language: splitting a line, binding it to a command and running it."""
