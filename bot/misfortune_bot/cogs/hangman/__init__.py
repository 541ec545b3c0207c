"""The channel's hangman: starting it, its board, hints and reviews."""
