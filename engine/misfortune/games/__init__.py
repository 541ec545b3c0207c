"""Games among people. `match` says what a kind of game is, and `kinds` lists them."""
