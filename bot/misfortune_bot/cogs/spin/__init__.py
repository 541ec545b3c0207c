"""Spins: short games with a letter or two played for free."""
