"""Reverse: the player thinks of a word, and the bot guesses."""
