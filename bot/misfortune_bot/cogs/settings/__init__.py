"""The panel for members with Manage Server."""
