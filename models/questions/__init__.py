"""The methods of `Dataset`, by family. Their keywords declare the commands' options and defaults."""
