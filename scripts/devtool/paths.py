"""Where things are kept."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def cache_folder() -> Path:
    """Shared by every checkout, and safe to delete."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tickwork"


def build_folder(preset: str) -> Path:
    return ROOT / "build" / preset
