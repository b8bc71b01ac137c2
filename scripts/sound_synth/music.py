"""Looping music from patterns of steps."""

from collections.abc import Callable
from functools import cache

from .signal import RATE, Signal, Wave, add, hertz, mix, noise, shaped, sine, tone

# Takes a pattern's word, and how many seconds it is held.
Instrument = Callable[[str, float], Signal]


def pitched(wave: Wave, volume: float, attack: float = 0.005, curve: float = 1.5) -> Instrument:
    """Plays a note such as "A4", or a chord such as "A3+C4+E4"."""

    @cache
    def play(word: str, seconds: float) -> Signal:
        notes = (tone(wave, seconds * 1.15, hertz(note)) for note in word.split("+"))
        return shaped(mix(*notes), volume, attack, curve)

    return play


@cache
def drums(word: str, _seconds: float) -> Signal:
    """Plays "k" for a kick, "s" for a snare and "h" for a hi-hat."""
    if word == "k":
        return shaped(tone(sine, 0.16, 150, 42), 0.55)
    if word == "s":
        return mix(shaped(noise(0.14, 3500), 0.25), shaped(tone(sine, 0.07, 210, 160), 0.2))
    return shaped(noise(0.035, 9000), 0.1)


def loop(step_seconds: float, steps: int, *parts: tuple[Instrument, str]) -> Signal:
    """A pattern has a word for each step, and repeats: "." rests, and "-" holds the note before."""
    song = [0.0] * round(steps * step_seconds * RATE)
    for instrument, pattern in parts:
        words = pattern.split()
        for step in range(steps):
            word, held = words[step % len(words)], 1
            while held < len(words) and words[(step + held) % len(words)] == "-":
                held += 1
            if word not in (".", "-"):
                add(song, instrument(word, held * step_seconds), step * step_seconds, wraps=True)
    return song
