"""The grid search, between a message and the workers."""
