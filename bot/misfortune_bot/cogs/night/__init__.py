"""The night: several rounds with one scoreboard."""
