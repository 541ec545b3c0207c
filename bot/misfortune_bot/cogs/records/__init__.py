"""Players' records, and the leaderboard."""
