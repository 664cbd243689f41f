"""From typed text to suggested words."""
