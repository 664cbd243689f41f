"""What is kept on disk, and how it survives crashes and damage."""
