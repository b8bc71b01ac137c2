"""The Chronarch: a crowned clock with one eye, whose face breaks further in each phase."""

from itertools import pairwise

from pixel_art.canvas import Canvas
from pixel_art.color import INK, WHITE, Ramp
from pixel_art.shapes import Point, box, cos, disc, ellipse, gear, limb, polar, polygon, ring, sin
from pixel_art.sheet import Sheet

from .palette import BRASS, COPPER, CRIMSON, FIRE, IVORY, SMOKE, STEEL

_SIZE = (128, 112)
_PIVOT = (64, 68)
_CRACKS = (
    ((4, -23), (7, -17), (4, -13), (7, -9)),
    ((-21, 9), (-15, 10), (-13, 15), (-7, 14)),
    ((22, 6), (17, 9), (16, 14), (11, 12)),
    ((-17, -15), (-12, -13), (-12, -9)),
    ((2, 23), (0, 18), (3, 14), (1, 10)),
)


def _pendulum(canvas: Canvas, center: Point, phase: float) -> None:
    bob = polar(center, 42, 0.25 + 0.035 * sin(phase))
    canvas.solid(limb(center, bob, 2), STEEL, 2)
    canvas.solid(disc(bob, 7), BRASS, 4)
    canvas.solid(disc(bob, 3), CRIMSON, 3)


def _crown(canvas: Canvas, center: Point) -> None:
    for turns, reach in ((-0.11, 42), (0.11, 42), (-0.058, 45), (0.058, 45), (0, 50)):
        up = 0.75 + turns
        base = polar(center, 26, up - 0.035), polar(center, 26, up + 0.035)
        canvas.solid(polygon(*base, polar(center, reach, up)), BRASS, 3)
        canvas.solid(disc(polar(center, reach - 2, up), 2.2), CRIMSON, 2)


def _dial(canvas: Canvas, center: Point, rage: int, phase: float) -> None:
    x, y = center
    face = IVORY[:5] if rage < 2 else SMOKE[:4]
    canvas.solid(disc(center, 30), BRASS, 8)
    canvas.solid(disc(center, 24), face, 5)
    canvas.fill(disc(center, 24) - disc((x + 1, y + 3), 24), face[1])
    for hour in range(12):
        inner = 17 if hour % 3 == 0 else 19.5
        mark = limb(polar(center, inner, hour / 12), polar(center, 21, hour / 12), 0.9)
        canvas.fill(mark, IVORY[0] if rage < 2 else FIRE[3])
        canvas.fill(disc(polar(center, 27, (hour + 0.5) / 12), 0.9), BRASS[1])
    for crack in _CRACKS[: (0, 3, 5)[rage]]:
        for (ax, ay), (bx, by) in pairwise(crack):
            line = limb((x + ax, y + ay), (x + bx, y + by), 0.7)
            canvas.fill(line, CRIMSON[1] if rage < 2 else FIRE[2 + (sin(phase) > 0)])


def _eye(canvas: Canvas, center: Point, iris: Ramp, opening: float) -> None:
    x, y = center
    lens = disc((x, y + 13 - opening), 18) & disc((x, y - 13 + opening), 18)
    canvas.solid(lens, (INK, CRIMSON[0], CRIMSON[0], INK), 3)
    canvas.solid(disc(center, 7.5) & lens, iris[1:], 6, edge=False)
    canvas.fill(ellipse(center, 1.2 + opening * 0.2, 5.5), INK if opening < 5 else WHITE)
    canvas.rect(round(x) - 5, round(y) - 3, 2, 2, WHITE)
    for side in (-1, 1):  # The clock's hands are its brows.
        tip = (x + side * 20, y - 12 - opening)
        canvas.solid(limb((x + side, y - 5 - opening), tip, 2.6, 0.8), STEEL[:4], 2)
    canvas.solid(disc((x, y - 5 - opening), 2.6), BRASS, 2)


def _gauntlet(glow: Ramp | None) -> Canvas:
    canvas = Canvas(30, 36)
    canvas.solid(polygon((6, 2), (24, 2), (21, 12), (9, 12)), BRASS, 3)
    canvas.solid(limb((21, 15), (26, 21), 3, 2.2), STEEL, 2.5)
    for x, reach in ((7, 28), (13, 31), (19, 29)):
        canvas.solid(limb((x, reach - 4), (x + 1.5, reach + 2), 2.4, 0.6), BRASS, 2)
        canvas.solid(limb((x + 0.5, 19), (x, reach - 4), 2.9), STEEL, 2.5)
    canvas.solid(box(5, 10, 18, 12, 4), STEEL, 5)
    canvas.solid(disc((14, 15.5), 3.4), glow or CRIMSON, 3)
    return canvas.outlined()


def _chronarch(rage: int, phase: float, *, casting: bool = False) -> Canvas:
    canvas = Canvas(*_SIZE)
    center = (64.0, 56.0 + round(sin(phase) * 1.5))
    for side in (-1, 1):
        shoulder = gear((64 + side * 31, center[1] - 17), 13, 9, 3, side * phase)
        canvas.solid(shoulder - disc((64 + side * 31, center[1] - 17), 4), COPPER[:5], 2.5)
    _pendulum(canvas, center, phase)
    canvas.solid(gear(center, 38, 20, 4, phase), STEEL[:4] if rage < 2 else CRIMSON[:5], 3)
    canvas.fill(ring(center, 32, 2), STEEL[0])
    _crown(canvas, center)
    _dial(canvas, center, rage, phase)
    _eye(canvas, (64, center[1] + 2), FIRE if casting or rage else CRIMSON, 6 if casting else 3)
    canvas = canvas.outlined()
    hand = _gauntlet(FIRE[1:] if casting else None)
    lift = (34 if casting else 56) + round(cos(phase) * 2)
    canvas.paste(hand, 1 if casting else 5, lift)
    canvas.paste(hand.mirrored(), 97 if casting else 93, lift)
    return canvas


def sheets() -> list[Sheet]:
    sheet = Sheet("chronarch", width=774)
    for rage, mood in enumerate(("proud", "cracked", "molten")):
        sheet.clip(mood, (_chronarch(rage, i / 6) for i in range(6)), 7 - rage * 2, _PIVOT)
        casting = (_chronarch(rage, i / 3, casting=True) for i in range(3))
        sheet.clip(f"{mood}_cast", casting, 3, _PIVOT)
    return [sheet]
