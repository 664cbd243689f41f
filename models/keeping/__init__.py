"""Looking after corpora: describing and removing them, teaching them words, and moving models in and out."""
