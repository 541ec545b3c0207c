"""What a host runs: the bot as a process, its check-up, and the demo."""
