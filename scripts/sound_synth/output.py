"""Writes sounds as files."""

import io
import struct
import subprocess
import wave
from pathlib import Path

from .signal import RATE, Signal


def wav(signal: Signal) -> bytes:
    """Turns it down if it would clip."""
    scale = 32767 * min(1, 0.95 / max(map(abs, signal)))
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, len(signal), "NONE", ""))
        writer.writeframes(struct.pack(f"<{len(signal)}h", *(round(s * scale) for s in signal)))
    return file.getvalue()


def ogg(signal: Signal) -> bytes:
    """Needs oggenc, from vorbis-tools."""
    command = ["oggenc", "--quiet", "--quality=1", "--serial=1", "-"]
    return subprocess.run(command, input=wav(signal), stdout=subprocess.PIPE, check=True).stdout


def write_sounds(folder: Path, sounds: dict[str, Signal]) -> None:
    """Each name ends in .wav or .ogg."""
    for name, signal in sounds.items():
        (folder / name).write_bytes(ogg(signal) if name.endswith(".ogg") else wav(signal))
        print(f"wrote {name}")
