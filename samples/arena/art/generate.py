#!/usr/bin/env python3
"""Draws the arena's images, sprite sheets and font into this folder, and hello's into its own."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "scripts"))

from generator import boss, effects, enemies, font, hello, heroes, items, logo, props, room

from pixel_art.output import write_or_check


def draw_everything() -> dict[str, bytes]:
    files = {"pixel.ttf": font.true_type()}
    for subject in (heroes, enemies, boss, effects, items, props, room, logo):
        for sheet in subject.sheets():
            files |= sheet.files()
    for sheet in hello.sheets():
        for sample in ("hello", "hello_lua"):
            files |= {f"../../{sample}/art/{name}": file for name, file in sheet.files().items()}
    return files


if __name__ == "__main__":
    sys.exit(write_or_check(__doc__, Path(__file__).resolve().parent, draw_everything))
