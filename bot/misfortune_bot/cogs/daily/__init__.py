"""The daily: one position a day, the same for everyone."""
