"""The one way in: from what was sent to a grid and its words. docs/best-word.md has the rules."""
