"""What can be done in any kind of game: guess, show the board, stop."""
