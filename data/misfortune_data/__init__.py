"""The data that ships with Misfortune. Each language is a folder, which is named for its code."""

from pathlib import Path

ROOT = Path(__file__).parent
