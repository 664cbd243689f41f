"""A vector for each document, from a pretrained sentence encoder."""
