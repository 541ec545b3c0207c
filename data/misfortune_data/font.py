"""The font for pictures. It covers Latin, Greek and Cyrillic."""

from pathlib import Path

FONT = Path(__file__).with_name("DejaVuSans-Bold.ttf")
