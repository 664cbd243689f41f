"""What needs a person at a terminal: the prompt and the typing pad."""
