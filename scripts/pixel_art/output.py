"""The command line of a generator: writes its files, or checks that they are current."""

import argparse
from collections.abc import Callable
from pathlib import Path

from . import png


def _is_current(path: Path, drawn: bytes) -> bool:
    if not path.is_file():
        return False
    if path.suffix == ".png":
        return png.content(path.read_bytes()) == png.content(drawn)
    if path.suffix == ".json":
        return path.read_text(encoding="utf-8") == drawn.decode()
    return path.read_bytes() == drawn


def write_or_check(description: str, folder: Path, draw: Callable[[], dict[str, bytes]]) -> int:
    """`draw` gives each file's name and content. Returns the exit status."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if any differs")
    check_only = parser.parse_args().check
    files = draw()
    stale = [name for name, drawn in files.items() if not _is_current(folder / name, drawn)]
    for name in stale:
        if check_only:
            print(f"{folder / name}: not what the generator draws; run generate.py")
        else:
            (folder / name).write_bytes(files[name])
            print(f"wrote {name}")
    return 1 if check_only and stale else 0
