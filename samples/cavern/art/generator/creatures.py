"""What lives in the cavern, facing right."""

from pixel_art.canvas import Canvas
from pixel_art.color import INK, WHITE
from pixel_art.shapes import box, disc, ellipse, polygon, sin
from pixel_art.sheet import Sheet

from .palette import FLAME, PLUM, ROSE


def _slime(width: float, height: float) -> Canvas:
    canvas = Canvas(26, 18)
    canvas.solid(ellipse((13, 15), width, height) & box(0, 0, 26, 17), ROSE, 6)
    eyes = round(16 - height * 0.6)
    for x in (13, 17):
        canvas.rect(x, eyes, 2, min(3, 16 - eyes), WHITE)
        canvas.rect(x + 1, eyes + 1, 1, min(2, 15 - eyes), INK)
    return canvas.outlined()


def _bat(beat: float) -> Canvas:
    wing = Canvas(30, 22)
    tip, elbow = 10 - 8 * beat, 7 - 5 * beat
    skin = polygon((14, 9), (8, elbow), (1.5, tip), (6, tip + 2.5), (9, elbow + 7), (14, 14))
    wing.solid(skin, PLUM[:4], 2)
    canvas = wing.mirrored()
    canvas.paste(wing, 0, 0)
    ears = polygon((11.5, 10), (12, 4), (15, 8), (18, 4), (18.5, 10))
    canvas.solid(disc((15, 11), 4) | ears, PLUM, 3)
    for x in (13, 16):
        canvas.rect(x, 10, 1, 2, FLAME[4])
    return canvas.outlined()


def _hanging_bat(*, peeks: bool) -> Canvas:
    canvas = Canvas(30, 22)
    canvas.rect(14, 3, 2, 3, PLUM[1])
    ears = polygon((11.5, 13), (12, 19), (15, 15), (18, 19), (18.5, 13))
    canvas.solid(ellipse((15, 11), 4.5, 6) | ears, PLUM[:5], 3)
    canvas.rect(15, 6, 1, 6, PLUM[1])
    for x in (13, 16):
        canvas.put(x, 14, FLAME[4] if peeks else PLUM[0])
    return canvas.outlined()


def sheets() -> list[Sheet]:
    slime = Sheet("slime", 200)
    wobble = (sin(step / 6) for step in range(6))
    slime.clip("crawl", (_slime(8 + each, 10 - 1.5 * each) for each in wobble), 6, (13, 17))
    slime.clip("flat", [_slime(10, 5), _slime(11.5, 3)], 6, (13, 17), loop=False)
    bat = Sheet("bat", 250)
    bat.clip("hang", [_hanging_bat(peeks=False), _hanging_bat(peeks=True)], 50)
    bat.clip("fly", (_bat(sin(step / 6)) for step in range(6)), 3)
    return [slime, bat]
