#!/usr/bin/env python3
"""Builds the platformer's models, icons and font, in this folder."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "scripts"))

from generator import buildings, creatures, hero, icons, islands, letters, plants, playground, props

from pixel_art.output import write_or_check


def build_everything() -> dict[str, bytes]:
    files = {"round.ttf": letters.font()} | icons.images()
    for subject in (hero, creatures, props, buildings, islands, plants, letters, playground):
        files |= {f"{name}.glb": model for name, model in subject.models().items()}
    return files


if __name__ == "__main__":
    sys.exit(write_or_check(__doc__, Path(__file__).resolve().parent, build_everything))
