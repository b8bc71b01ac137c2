"""Sounds as lists of samples from -1 to 1."""

import math
import random
from collections.abc import Callable

RATE = 22050
Signal = list[float]
# Takes the fraction of a cycle.
Wave = Callable[[float], float]


def sine(phase: float) -> float:
    return math.sin(phase * math.tau)


def triangle(phase: float) -> float:
    return 1 - abs((phase + 0.25) % 1 * 4 - 2)


def pulse(phase: float) -> float:
    """A square wave with its corners rounded, which aliases less."""
    return math.tanh(4 * sine(phase))


def saw(phase: float) -> float:
    return sum(sine(phase * harmonic) / harmonic for harmonic in range(1, 7)) * 0.6


def bell(phase: float) -> float:
    return 0.7 * sine(phase) + 0.2 * sine(2 * phase) + 0.1 * sine(4 * phase)


def hertz(note: str) -> float:
    """Of a name such as "A4" or "F#3"."""
    semitone = "C.D.EF.G.A.B".index(note[0]) + note.count("#") + 12 * int(note[-1])
    return 440 * math.pow(2, (semitone - 57) / 12)


def tone(wave: Wave, seconds: float, start_hz: float, end_hz: float | None = None) -> Signal:
    count = round(seconds * RATE)
    glide = math.pow((end_hz or start_hz) / start_hz, 1 / count)
    samples, phase, step = [], 0.0, start_hz / RATE
    for _ in range(count):
        samples.append(wave(phase))
        phase, step = (phase + step) % 1, step * glide
    return samples


def noise(seconds: float, start_hz: float, end_hz: float | None = None) -> Signal:
    """White noise through a low-pass filter that sweeps between the two frequencies."""
    chance = random.Random(1)
    count = round(seconds * RATE)
    samples, level = [], 0.0
    for at in range(count):
        cutoff = start_hz * math.pow((end_hz or start_hz) / start_hz, at / count)
        opening = min(1.0, math.tau * cutoff / RATE)
        level += (chance.uniform(-1, 1) - level) * opening
        samples.append(level * 0.7 / math.sqrt(opening))
    return samples


def shaped(signal: Signal, volume: float = 1, attack: float = 0.003, curve: float = 2) -> Signal:
    """Rises for `attack` seconds, and dies away to nothing: sooner with a higher `curve`."""
    rise = max(attack * RATE, 1)
    return [
        sample * volume * min(at / rise, 1) * math.pow(1 - at / len(signal), curve)
        for at, sample in enumerate(signal)
    ]


def add(into: Signal, signal: Signal, seconds: float = 0, wraps: bool = False) -> None:
    """With `wraps`, what runs past the end comes in at the start, so that a loop has no seam."""
    first = round(seconds * RATE)
    if not wraps:
        into.extend([0.0] * (first + len(signal) - len(into)))
    for at, sample in enumerate(signal, first):
        into[at % len(into)] += sample


def mix(*signals: Signal, gap: float = 0) -> Signal:
    """Each starts `gap` seconds after the one before."""
    mixed: Signal = []
    for index, signal in enumerate(signals):
        add(mixed, signal, index * gap)
    return mixed


def arpeggio(wave: Wave, notes: str, gap: float, ring: float, volume: float = 0.4) -> Signal:
    return mix(*(shaped(tone(wave, ring, hertz(note)), volume) for note in notes.split()), gap=gap)
