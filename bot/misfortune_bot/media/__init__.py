"""Reading and drawing pictures."""

MAX_ALT_TEXT = 256  # all that a picture on a card takes
