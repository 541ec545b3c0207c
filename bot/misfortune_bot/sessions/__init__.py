"""The games being played, and the one loop that every move goes through."""
