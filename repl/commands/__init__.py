"""One file per family of commands. A command is one declared function."""
