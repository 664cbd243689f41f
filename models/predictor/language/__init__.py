"""Next words from a pretrained language model, mixed with what was counted."""
