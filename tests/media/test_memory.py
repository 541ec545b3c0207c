"""A process that has read pictures before stays under 600 MB on the costliest that it accepts."""

import os
import random
import subprocess
import sys

import pytest
from PIL import Image

from misfortune_data.font import FONT
from tests.media.puzzles import worksheet

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the caps")

# This does a worker's job on each file: it reads, solves and marks. Then it tells its peak.
SCRIPT = """
import sys
from pathlib import Path
from misfortune_bot.cli import main

for name in sys.argv[1:]:
    sys.argv[1:] = "best", name, "--image", "marked.png"
    try:
        main()
    except SystemExit:
        pass
print(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""
LARGEST = {
    "PNG": ("RGBA", (6200, 8060), "PNG", {"compress_level": 1}),
    "JPEG": ("RGB", (6200, 8060), "JPEG", {"progressive": True}),
    "4:4:4 JPEG": ("RGB", (4960, 6450), "JPEG", {"progressive": True, "subsampling": 0}),
    "CMYK JPEG": ("CMYK", (3160, 4110), "JPEG", {"progressive": True}),
    "WebP": ("RGBA", (3160, 4110), "WEBP", {"lossless": True, "method": 0, "quality": 0}),
}
TOO_LARGE = {
    "JPEG": ("L", (7100, 7100), "JPEG", "50 megapixels"),
    "4:4:4 JPEG": ("RGB", (5700, 5700), "JPEG", "32 megapixels"),
    "CMYK JPEG": ("CMYK", (3700, 3600), "JPEG", "13 megapixels"),
    "WebP": ("L", (3700, 3600), "WEBP", "13 megapixels"),
    "tall": ("1", (1, 1_000_000), "PNG", "no grid"),
    "wide": ("1", (50_000_000, 1), "PNG", "no grid"),
}


def run(folder, names, megabytes):
    def cap():
        # This counts memory that is reserved and never touched, so the peak is the finer test.
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    command = [sys.executable, "-c", SCRIPT, *names]
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # It reserves a buffer for each core.
    done = subprocess.run(
        command, env=env, cwd=folder, capture_output=True, text=True, preexec_fn=cap, check=True
    )
    return done, int(done.stdout.split()[-1]) * 1024 / 1e6


def test_the_largest_picture_of_each_kind_is_solved_within_600_mb(tmp_path):
    puzzle = worksheet(random.Random(0), FONT)
    puzzle.image.save(tmp_path / "first", "PNG")
    for name, (mode, size, kind, options) in LARGEST.items():
        large = puzzle.image.convert(mode).resize(size, Image.Resampling.NEAREST)
        large.save(tmp_path / name, kind, **options)
    done, peak = run(tmp_path, ["first", *LARGEST], 700)
    assert done.stdout.count("Best word is") == 1 + len(LARGEST), done.stderr
    print(f"{peak:.0f} MB")
    assert peak < 600


def test_a_larger_one_is_refused_from_its_header(tmp_path):
    for name, (mode, size, kind, _) in TOO_LARGE.items():
        Image.new(mode, size).save(tmp_path / name, kind, method=0, progressive=True, subsampling=0)
    done, peak = run(tmp_path, TOO_LARGE, 200)
    for said, (*_, expected) in zip(done.stderr.splitlines(), TOO_LARGE.values(), strict=True):
        assert expected in said
    assert peak < 80
