"""The model that reads one cell of a pictured grid. `data/train_glyphs.py` makes it."""

from pathlib import Path

MODEL = Path(__file__).with_name("glyphs.onnx")

SIDE = 40
"""The model takes grey squares of this many pixels, each with its cell's ink in the middle."""
LETTER_SIZE = 18
"""A square is scaled so that the grid's usual letter is this many pixels high."""

LETTERS = "abcdefghijklmnopqrstuvwxyzáàâãäçéèêëíîïñóôõöúùûüß"
CAPITALS = LETTERS.replace("ß", "ẞ").upper()
SEVERAL, NOTHING = "several letters", "no letter"
LABELS = (*LETTERS, *CAPITALS, SEVERAL, NOTHING)
"""The model gives each square a chance of being each of these."""
