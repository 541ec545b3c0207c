"""Help, and erasing a player."""
