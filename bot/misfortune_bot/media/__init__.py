"""Bytes to text, and pictures."""
