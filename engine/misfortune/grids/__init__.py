"""The word in a letter grid that is worth the most."""
