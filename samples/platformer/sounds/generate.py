#!/usr/bin/env python3
"""Makes the platformer's sounds and music, in this folder."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "scripts"))

from sound_synth.music import drums, loop, pitched
from sound_synth.output import write_sounds
from sound_synth.signal import (
    Signal,
    arpeggio,
    bell,
    mix,
    noise,
    pulse,
    shaped,
    sine,
    tone,
    triangle,
)


def effects() -> dict[str, Signal]:
    return {
        "step.wav": shaped(noise(0.05, 1400, 500), 0.09),
        "jump.wav": shaped(tone(triangle, 0.16, 280, 660), 0.3, curve=1),
        "coin.wav": arpeggio(bell, "B5 E6", 0.06, 0.22, 0.28),
        "stomp.wav": mix(shaped(tone(sine, 0.16, 520, 90), 0.55), shaped(noise(0.07, 1800), 0.25)),
        "hurt.wav": shaped(tone(pulse, 0.28, 520, 140), 0.25, curve=1),
        "bounce.wav": shaped(tone(triangle, 0.34, 110, 820), 0.45, curve=1),
        "checkpoint.ogg": arpeggio(bell, "G4 C5 E5 G5 C6", 0.07, 0.6, 0.25),
        "victory.ogg": arpeggio(bell, "C4 E4 G4 C5 G4 C5 E5 G5 E5 G5 C6 C6", 0.12, 1.1, 0.24),
    }


def theme() -> Signal:
    chords = ["C4+E4+G4", "B3+D4+G4", "A3+C4+E4", "A3+C4+F4"]
    chords += ["C4+E4+G4", "B3+E4+G4", "A3+C4+F4", "B3+D4+G4"]
    roots = ["C3", "G2", "A2", "F2", "C3", "E2", "F2", "G2"]
    tune = (
        "E5 - G5 - C6 - G5 E5 D5 - G5 - B5 - - . C5 - E5 - A5 - G5 E5 F5 - E5 - C5 - - . "
        "E5 - G5 - C6 - D6 C6 B5 - G5 - E5 - - . F5 G5 A5 - C6 - A5 F5 G5 - - - D5 - - . "
        "G5 . G5 E5 . C5 E5 . D5 . D5 B4 . G4 B4 . C5 . E5 A5 . G5 E5 . A5 - G5 F5 - - . . "
        "G5 . G5 E5 . G5 C6 . B5 - G5 E5 - - . . A5 - F5 - C5 - F5 A5 G5 - F5 - D5 - B4 - "
    )
    return loop(
        0.22,
        128,
        (pitched(bell, 0.17), tune),
        (pitched(triangle, 0.055), " ".join(f". {c} . {c} . {c} . {c}" for c in chords)),
        (pitched(triangle, 0.3), " ".join(f"{r} - . {r} {r} - . ." for r in roots)),
        (drums, "k . h . k h s h"),
    )


if __name__ == "__main__":
    write_sounds(Path(__file__).resolve().parent, effects() | {"theme.ogg": theme()})
