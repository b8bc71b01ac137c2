#!/usr/bin/env python3
"""Draws Skirmish's images and sprite sheets into this folder."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "scripts"))

from subjects import buildings, effects, ground, interface, logo, scenery, units

from pixel_art.output import write_or_check


def draw_everything() -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for subject in (ground, scenery, units, buildings, effects, interface, logo):
        for sheet in subject.sheets():
            files |= sheet.files()
    return files


if __name__ == "__main__":
    sys.exit(write_or_check(__doc__, Path(__file__).resolve().parent, draw_everything))
