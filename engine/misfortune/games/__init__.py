"""Games among people. `match` says what a kind of game is, and each other kind has a module."""
