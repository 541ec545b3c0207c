"""A grid and its words, on their way from a message to the workers."""
