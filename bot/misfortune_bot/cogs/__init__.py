"""One package for each feature. A cog parses, calls and replies; it holds no rules."""
