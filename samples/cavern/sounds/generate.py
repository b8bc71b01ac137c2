#!/usr/bin/env python3
"""Makes the cavern's sounds and music, in this folder."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "scripts"))

from sound_synth.music import drums, loop, pitched
from sound_synth.output import write_sounds
from sound_synth.signal import (
    Signal,
    add,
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


def echoing(signal: Signal, *, wraps: bool = False) -> Signal:
    heard = list(signal)
    for seconds, volume in ((0.17, 0.3), (0.34, 0.1)):
        add(heard, [sample * volume for sample in signal], seconds, wraps)
    return heard


def effects() -> dict[str, Signal]:
    crash = mix(shaped(noise(0.3, 2600, 200), 0.5), shaped(tone(sine, 0.15, 140, 50), 0.5))
    return {
        "jump.wav": shaped(tone(pulse, 0.12, 260, 620), 0.16),
        "land.wav": shaped(noise(0.07, 700, 200), 0.25),
        "stomp.wav": mix(
            shaped(tone(triangle, 0.14, 420, 90), 0.5), shaped(noise(0.08, 1500), 0.2)
        ),
        "squeak.wav": arpeggio(sine, "A6 D7 A6", 0.05, 0.05, 0.15),
        "gem.ogg": echoing(arpeggio(bell, "B5 F#6", 0.06, 0.22, 0.3)),
        "bounce.ogg": echoing(shaped(tone(triangle, 0.3, 110, 740), 0.45, curve=1)),
        "crumble.ogg": echoing(crash),
        "hurt.ogg": echoing(shaped(tone(pulse, 0.4, 520, 70), 0.3, curve=1)),
        "lantern.ogg": echoing(arpeggio(bell, "D5 F#5 A5 D6", 0.08, 0.5, 0.25)),
        "daylight.ogg": echoing(arpeggio(pulse, "D4 F#4 A4 D5 A4 D5 F#5 A5 D6", 0.1, 0.7, 0.15)),
    }


def music() -> Signal:
    held = " -" * 15 + " "
    chords = held.join(("B2+F#3+D4", "G2+D3+B3", "D3+A3+F#4", "A2+E3+C#4", ""))
    bass = "".join(f"{note} - . . . . {note} . " * 2 for note in ("B1", "G1", "D2", "A1"))
    drips = (
        "F#5 . . D5 . . B4 . . . C#5 . D5 . . . B4 . . G4 . . D5 . . . E5 . D5 . . . "
        "A5 . . F#5 . . D5 . . . E5 . F#5 . . . E5 . . C#5 . . A4 . . . B4 . C#5 . . . "
    )
    song = loop(
        0.17,
        128,
        (pitched(triangle, 0.09, attack=0.5, curve=0.5), chords),
        (pitched(triangle, 0.3), bass),
        (pitched(bell, 0.2, curve=1), drips),
        (drums, ". " * 64 + "k . h . . . h h " * 8),
    )
    return echoing(song, wraps=True)


if __name__ == "__main__":
    write_sounds(Path(__file__).resolve().parent, effects() | {"depths.ogg": music()})
