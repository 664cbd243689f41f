"""The Kneser-Ney n-gram model."""
