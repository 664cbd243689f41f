"""Loading and training: planning a request, and carrying it out."""
