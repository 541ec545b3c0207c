"""Reads a puzzle from a picture, and marks the answer on it.

`reader` needs the `pictures` extra and takes a while to load. `opening` and `marking` need only
Pillow, so this file imports none of them.
"""

import os

# ONNX Runtime reports its use to Microsoft, unless it finds this set when it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
