"""Shots, explosions, warnings, light and shadow. White pictures are meant to be tinted."""

from pixel_art.canvas import Canvas
from pixel_art.color import INK, WHITE, Ramp, faded
from pixel_art.shapes import disc, ellipse, gear, length, limb, noise, polar, polygon, ring
from pixel_art.sheet import Sheet

from .palette import CRIMSON, FIRE, SMOKE, STEEL, VIOLET

_DITHER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))


def _explosion(radius: int, age: float) -> Canvas:
    canvas = Canvas(radius * 2 + 8, radius * 2 + 8)
    center = (canvas.width / 2, canvas.height / 2)
    if age == 0:
        canvas.fill(disc(center, radius * 0.7), FIRE[4])
        canvas.fill(disc(center, radius * 0.6), WHITE)
        return canvas
    for puff in range(11):
        outer = puff < 8
        spread = (0.36 + age * 0.36 if outer else 0.12 + age * 0.2) * radius
        x, y = polar(center, spread, (puff + noise(puff, radius) * 0.6) / (8 if outer else 3))
        size = radius * (0.32 + noise(puff, 7) * 0.14) * (1.2 - age * age * (1 if outer else 1.25))
        heat = age + (0.2 + noise(puff, 9) * 0.15 if outer else -0.1)
        colors = FIRE[2:] if heat < 0.45 else FIRE[1:5] if heat < 0.75 else SMOKE
        if size > 1:
            canvas.solid(disc((x, y - age * radius * 0.14), size), colors, size, edge=False)
    return canvas


def _spark(age: float) -> Canvas:
    canvas = Canvas(20, 20)
    if age < 0.5:
        canvas.fill(disc((10, 10), 4.5 - age * 6), WHITE)
    for ray in range(5):
        turns = ray / 5 + noise(ray) * 0.1
        ends = polar((10, 10), 2 + age * 7, turns), polar((10, 10), 6 + age * 4, turns)
        canvas.fill(limb(*ends, 1.2 - age * 0.6, 0.5), WHITE)
    return canvas


def _orb(colors: Ramp, radius: float, frame: int) -> Canvas:
    canvas = Canvas(16, 16)
    canvas.fill(disc((8, 8), radius), colors[2 + frame])
    canvas.fill(disc((8, 8), radius - 1), colors[3 + frame])
    canvas.fill(disc((8, 8), radius - 2.2 + frame * 0.5), WHITE)
    return canvas.outlined(colors[0])


def _saw(phase: float) -> Canvas:
    canvas = Canvas(22, 22)
    canvas.solid(gear((11, 11), 9.5, 6, 3.2, phase), CRIMSON, 2.5)
    canvas.solid(disc((11, 11), 3.4), FIRE[2:], 3)
    return canvas.outlined()


def _portal(phase: float) -> Canvas:
    canvas = Canvas(36, 24)
    canvas.fill(ellipse((18, 12), 15, 9), VIOLET[2])
    canvas.fill(ellipse((18, 12), 13.5, 7.5), VIOLET[0])
    canvas.fill(ellipse((18, 13), 9, 4.5), INK)
    for arm in range(3):
        for step in range(9):
            x, y = polar((0, 0), 16 - step * 1.2, (arm + phase) / 3 + step * 0.035)
            canvas.fill(disc((18 + x, 12 + y * 0.6), 1.3 - step * 0.07), VIOLET[4 - step // 3])
    return canvas


def _glow(size: int) -> Canvas:
    canvas = Canvas(size, size)
    for y in range(size):
        for x in range(size):
            near = max(0, 1 - length(x + 0.5 - size / 2, y + 0.5 - size / 2) / (size / 2))
            level = int(near * near * 12 + _DITHER[y % 4][x % 4] / 16)
            if level:
                canvas.put(x, y, faded(WHITE, min(level * 21, 255)))
    return canvas


def _scorch() -> Canvas:
    canvas = Canvas(36, 24)
    for blot in range(9):
        x, y = polar((0, 0), 4 + noise(blot, 4) * 8, blot / 9)
        canvas.fill(ellipse((18 + x, 12 + y * 0.6), 3 + noise(blot) * 3, 3), INK)
    canvas.fill(ellipse((18, 12), 9, 5), INK)
    return canvas


def _plain_shapes(sheet: Sheet) -> None:
    shapes = {
        "shadow": (ellipse((12, 5), 12, 5), 24, 10),
        "disc": (disc((48, 48), 48), 96, 96),
        "ring": (ring((48, 48), 48, 2), 96, 96),
        "bubble": (ring((17, 17), 17, 1.3), 34, 34),
        "chevron": (polygon((0, 0), (5, 0), (11, 8), (5, 16), (0, 16), (6, 8)), 11, 16),
        "puff": (disc((3, 3), 3), 6, 6),
        "speck": (disc((1, 1), 1), 2, 2),
        "muzzle": (polygon((0, 5), (3, 0), (5, 3), (12, 5), (5, 7), (3, 10)), 12, 10),
    }
    for name, (shape, width, height) in shapes.items():
        canvas = Canvas(width, height)
        canvas.fill(shape, WHITE)
        sheet.frame(name, canvas)


def sheets() -> list[Sheet]:
    sheet = Sheet("effects", width=420)
    sheet.clip("blast", (_explosion(46, i / 8) for i in range(9)), 3, loop=False)
    sheet.frame("glow", _glow(96))
    _plain_shapes(sheet)
    sheet.clip("burst", (_explosion(17, i / 7) for i in range(8)), 3, loop=False)
    sheet.clip("spark", (_spark(i / 3) for i in range(4)), 2, loop=False)
    sheet.clip("portal", (_portal(i / 4) for i in range(4)), 4)
    sheet.clip("orb", (_orb(CRIMSON, 4.2, i) for i in range(2)), 5)
    sheet.clip("ember", (_orb(FIRE, 5.2, i) for i in range(2)), 4)
    sheet.clip("saw", (_saw(i / 3) for i in range(3)), 2)
    sheet.frame("scorch", _scorch())
    scrap = Canvas(9, 9)
    scrap.solid(gear((4.5, 4.5), 3.8, 4, 1.4) - disc((4.5, 4.5), 0.8), STEEL, 1)
    sheet.frame("scrap", scrap.outlined())
    return [sheet]
