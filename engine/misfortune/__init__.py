"""The rules of every game, as plain values and functions."""
