"""Best word, and every way that a grid reaches the bot."""
