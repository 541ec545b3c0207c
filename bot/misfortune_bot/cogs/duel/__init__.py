"""Duels: two players, one position."""
