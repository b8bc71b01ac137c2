#!/usr/bin/env python3
"""Draws the cavern's images and sprite sheets into this folder, and its map into ../maps."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "scripts"))

from generator import backdrop, creatures, level, logo, miners, props, tiles

from pixel_art.output import write_or_check


def draw_everything() -> dict[str, bytes]:
    files = backdrop.files() | tiles.files() | level.files()
    for subject in (miners, creatures, props, logo):
        for sheet in subject.sheets():
            files |= sheet.files()
    return files


if __name__ == "__main__":
    sys.exit(write_or_check(__doc__, Path(__file__).resolve().parent, draw_everything))
