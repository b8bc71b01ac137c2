#!/usr/bin/env python3
"""Makes the arena's sounds and music, in this folder."""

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
    saw,
    shaped,
    sine,
    tone,
    triangle,
)


def effects() -> dict[str, Signal]:
    return {
        "shot.wav": shaped(tone(pulse, 0.09, 1100, 330), 0.22),
        "spark.wav": shaped(noise(0.05, 7000, 2500), 0.22),
        "dash.wav": shaped(noise(0.16, 500, 3500), 0.25, attack=0.04),
        "wound.wav": mix(shaped(tone(saw, 0.3, 330, 70), 0.6), shaped(noise(0.12, 2500), 0.4)),
        "sparkle.wav": arpeggio(bell, "E5 A5 C#6 E6", 0.05, 0.2, 0.3),
        "portal.wav": shaped(tone(triangle, 0.35, 130, 520), 0.25, attack=0.12, curve=1),
        "burst.wav": mix(
            shaped(noise(0.2, 3500, 400), 0.45), shaped(tone(sine, 0.12, 240, 70), 0.4)
        ),
        "blast.ogg": mix(shaped(noise(0.8, 2200, 90), 0.8), shaped(tone(sine, 0.5, 110, 32), 0.7)),
        "quake.ogg": mix(shaped(noise(0.5, 300, 60), 0.6), shaped(tone(sine, 0.4, 75, 38), 0.7)),
        "nova.ogg": mix(
            shaped(tone(saw, 0.7, 110, 1760), 0.35, curve=1), shaped(noise(0.7, 900, 6000), 0.2)
        ),
        "hour.ogg": arpeggio(bell, "E4 C4 D4 G3", 0.28, 1.3, 0.35),
        "victory.ogg": arpeggio(pulse, "A3 C#4 E4 A4 E4 A4 C#5 E5 A5", 0.11, 0.7, 0.18),
        "defeat.ogg": arpeggio(triangle, "E4 D4 C4 B3 A3 A2", 0.22, 0.9, 0.35),
    }


def bars(pattern: str, *notes: str) -> str:
    """The pattern once for each note, which takes the place of "x"."""
    return " ".join(pattern.replace("x", note) for note in notes)


def music() -> dict[str, Signal]:
    chords = bars("x" + " -" * 15, "A3+C4+E4", "F3+A3+C4", "D3+F3+A3", "E3+G#3+B3")
    chimes = (
        "A4 - . E5 - . C5 - B4 - C5 - E5 - - . F5 - . C5 - . A4 - G4 - A4 - C5 - - . "
        "D5 - . F5 - . A5 - G5 - F5 - D5 - - . E5 - . B4 - . G#4 - B4 - D5 - E5 - - . "
    )
    pad = (pitched(triangle, 0.11, attack=0.3, curve=0.6), chords)
    roots = ("A2", "A2", "F2", "F2", "D2", "D2", "E2", "E2")
    bass = (pitched(saw, 0.28), bars("x . x x . x x .", *roots))
    return {
        "title.ogg": loop(0.2, 64, pad, (pitched(bell, 0.2), chimes), (drums, "h . . . ")),
        "battle.ogg": loop(
            0.115,
            128,
            pad,
            bass,
            (pitched(pulse, 0.11), ". " * 64 + chimes),
            (drums, "k . h . s . h k . k h . s . h h"),
        ),
    }


if __name__ == "__main__":
    write_sounds(Path(__file__).resolve().parent, effects() | music())
