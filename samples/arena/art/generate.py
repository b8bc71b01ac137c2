#!/usr/bin/env python3
"""Draws the arena's images, sprite sheets and font into this folder."""

import argparse
import sys
from pathlib import Path

from generator import boss, effects, enemies, font, heroes, items, logo, png, room

FOLDER = Path(__file__).resolve().parent


def draw_everything() -> dict[str, bytes]:
    files = {"pixel.ttf": font.true_type()}
    for subject in (heroes, enemies, boss, effects, items, room, logo):
        for sheet in subject.sheets():
            files |= sheet.files()
    return files


def is_current(path: Path, drawn: bytes) -> bool:
    if not path.is_file():
        return False
    if path.suffix == ".png":
        return png.content(path.read_bytes()) == png.content(drawn)
    if path.suffix == ".json":
        return path.read_text(encoding="utf-8") == drawn.decode()
    return path.read_bytes() == drawn


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if any differs")
    check_only = parser.parse_args().check
    files = draw_everything()
    stale = [name for name, drawn in files.items() if not is_current(FOLDER / name, drawn)]
    for name in stale:
        if check_only:
            print(f"{FOLDER / name}: not what the generator draws; run generate.py")
        else:
            (FOLDER / name).write_bytes(files[name])
            print(f"wrote {name}")
    return 1 if check_only and stale else 0


if __name__ == "__main__":
    sys.exit(main())
