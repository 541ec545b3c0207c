"""Wheel of Misfortune: hangman against a house that never picks a word."""
