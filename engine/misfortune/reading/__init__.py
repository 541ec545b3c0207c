"""The one way in: from what was sent to a grid and its words. docs/word-files.md has the rules."""
