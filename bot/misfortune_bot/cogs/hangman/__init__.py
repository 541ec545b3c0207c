"""The channel's hangman, and the board that the other kinds of hangman build on."""
