"""What people see: games and results, as messages and pictures."""
