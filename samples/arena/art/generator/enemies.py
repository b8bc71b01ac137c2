"""The clockwork enemies, facing right."""

from pixel_art.canvas import Canvas
from pixel_art.color import INK, WHITE, faded
from pixel_art.shapes import Point, box, cos, disc, ellipse, gear, limb, polar, polygon, sin
from pixel_art.sheet import Sheet

from .palette import BRASS, COPPER, CRIMSON, FIRE, IVORY, PATINA, STEEL


def _wind_up_key(canvas: Canvas, base: Point, phase: float) -> None:
    x, y = base
    spread = abs(cos(phase / 2))
    canvas.fill(box(x - 1, y - 4, 2, 5), BRASS[2])
    for side in (-1, 1):
        loop = (x + side * 2.9 * spread, y - 5)
        canvas.solid(ellipse(loop, 1.2 + 1.4 * spread, 2.6), BRASS[1:], 2, edge=False)
        if spread > 0.6:
            canvas.fill(disc(loop, 0.9), BRASS[0])


def _mite(phase: float) -> Canvas:
    canvas = Canvas(28, 26)
    y = 16 - (sin(phase * 2 + 0.1) > 0)
    for index, hip in enumerate((8, 12, 16)):
        swing = phase + index / 2
        foot = (hip + (index - 1) * 2 + 2 * cos(swing), 22.5 - max(0, sin(swing)) * 1.6)
        canvas.fill(limb((hip, y + 2), foot, 1.1, 0.8), STEEL[2])
    _wind_up_key(canvas, (11, y - 6), phase)
    canvas.solid(ellipse((11.5, y), 8.5, 7) & box(0, 0, 28, y + 4), COPPER, 6)
    canvas.solid(box(3, y + 2, 16, 2), BRASS[1:], 1)
    canvas.stamp(8, y - 4, "....0 ...0. ...0. 5..0. ...0.", {"0": COPPER[1], "5": COPPER[5]})
    bite = 1 + sin(phase)
    canvas.fill(limb((22, y + 3), (25.5, y + 2 + bite), 1.1, 0.6), IVORY[4])
    canvas.solid(ellipse((19.5, y + 1), 4.2, 3.8), STEEL[:5], 3)
    canvas.stamp(19, y - 1, "r... yyr. ryy.", {"y": FIRE[4], "r": CRIMSON[3]})
    return canvas.outlined()


def _watcher(phase: float, charge: float = 0) -> Canvas:
    canvas = Canvas(34, 36)
    y = 15 + round(sin(phase) * 1.4)
    for side in (-1, 1):
        for feather in range(3):
            lift = -0.09 + feather * 0.07 + 0.05 * sin(phase * 2)
            reach = 10 - feather * 1.6
            tip = (17 + side * (6 + reach * cos(lift)), y - 1 + reach * sin(lift))
            canvas.solid(limb((17 + side * 6, y), tip, 1.9, 0.9), BRASS, 1.6)
    canvas.solid(polygon((14, y + 6), (20, y + 6), (17, y + 13)), BRASS, 2)
    canvas.solid(limb((17, y - 7), (17, y - 10), 1.2), BRASS, 1)
    canvas.solid(disc((17, y), 8), PATINA, 7)
    canvas.solid(disc((18, y + 0.5), 4.8), IVORY[1:] if charge == 0 else FIRE[1:], 3)
    canvas.fill(disc((19, y + 0.5), 2.9), CRIMSON[3] if charge == 0 else FIRE[4])
    canvas.fill(box(18, y - 1, 2, 4), INK if charge == 0 else WHITE)
    canvas.solid(disc((18, y), 6) & polygon((10, 0), (26, 0), (26, y - 1), (10, y - 5)), PATINA, 3)
    canvas = canvas.outlined()
    for spark in range(4 if charge else 0):
        at = polar((19, y), 13 - charge * 8, spark / 4 + 0.125)
        canvas.fill(disc(at, 1.1), FIRE[4])
    return canvas


def _ram(phase: float, stride: float, crouch: int = 0, *, dazed: bool = False) -> Canvas:
    canvas = Canvas(44, 36)
    y = 19 + round(sin(phase * 2) * 0.7)
    for hip, offset, shade in ((14, 0.5, 3), (26, 0, 3), (10, 0, 6), (22, 0.5, 6)):
        swing = phase + offset
        foot = (hip + stride * cos(swing), 30.5 - max(0, -sin(swing)) * stride * 0.6)
        canvas.solid(limb((hip, y + 4), foot, 2.6, 1.8), STEEL[:shade], 2)
        canvas.solid(box(foot[0] - 2, foot[1], 5, 2), BRASS[:shade], 1, edge=False)
    for x, height in ((10, 11), (15, 14)):
        canvas.solid(box(x, y - height, 3, 9), COPPER, 1.5)
        canvas.solid(box(x - 1, y - height - 1, 5, 2), BRASS, 1)
    canvas.solid(ellipse((14, y + 1), 9.5, 7), STEEL[:5], 6)
    canvas.solid(ellipse((22, y - 1 + crouch / 2), 8.5, 9), STEEL, 7)
    canvas.solid(gear((14, y + 1), 5, 6, 1.6, phase * 2), BRASS, 1.5)
    canvas.fill(disc((14, y + 1), 1.6), STEEL[1] if dazed else FIRE[3])
    head = y + crouch
    canvas.solid(limb((30, head), (35.5, head + 4), 5.6, 3.4), STEEL, 4)
    canvas.solid(box(36, head + 2, 4, 6, 1.5), COPPER, 1.5)
    horn = limb((28, head - 3), (32, head - 8), 2.8, 2.1)
    canvas.solid(horn | limb((32, head - 8), (40, head - 8.5), 2.1, 0.5), IVORY, 2)
    eye = "k.k .k. k.k" if dazed else "kk.. ryyk .ryr"
    canvas.stamp(31, head - 1, eye, {"k": INK, "y": FIRE[4], "r": CRIMSON[3]})
    canvas = canvas.outlined()
    for star in range(3 if dazed else 0):
        turn = (star + phase) / 3
        at = (round(30 + 8 * cos(turn)), round(6 + 2 * sin(turn)))
        canvas.stamp(*at, ".y. ywy .y.", {"y": BRASS[4], "w": WHITE})
    return canvas


def _alarm(phase: float, *, ringing: bool = False) -> Canvas:
    canvas = Canvas(30, 30)
    x = 15 + (round(sin(phase + 0.25)) if ringing else 0)
    y = 16 - (0 if ringing else round(abs(sin(phase)) * 2))
    for side in (-1, 1):
        step = 0 if ringing else side * sin(phase)
        foot = (15 + side * 4 + step * 2, 26 - max(0, step) * 2.5)
        canvas.fill(limb((x + side * 3, y + 5), foot, 1), STEEL[3])
        canvas.solid(ellipse((foot[0] + 1, foot[1]), 2.6, 1.5), BRASS, 1)
        shake = side * sin(phase + 0.25) * (1.5 if ringing else 0.6)
        canvas.solid(ellipse((x + side * 5.5, y - 7.5 + shake), 3.8, 3.2), BRASS, 3)
    canvas.solid(box(x - 1, y - 11, 2, 4), STEEL, 1)
    hot = ringing and phase < 0.5
    canvas.solid(disc((x, y), 8), FIRE[1:] if hot else CRIMSON, 4)
    canvas.solid(disc((x + 1, y), 5.2), (CRIMSON[1], *IVORY[3:]), 2)
    face = "k......k .kk..kk. .kr..rk. ........ ..kkkk.. ..k..k.."
    if ringing:
        face = "k......k .kk..kk. ........ ..kkkk.. ..krrk.. ..kkkk.."
    canvas.stamp(x - 3, y - 3, face, {"k": INK, "r": CRIMSON[3]})
    canvas = canvas.outlined()
    for side in (-1, 1) if hot else ():
        canvas.fill(limb((x + side * 11, y - 10), (x + side * 13, y - 13), 0.7), faded(WHITE, 220))
    return canvas


def mite_sheet() -> Sheet:
    mite = Sheet("mite", width=174)
    mite.clip("walk", (_mite(i / 6) for i in range(6)), 4, (13, 22))
    return mite


def sheets() -> list[Sheet]:
    watcher = Sheet("watcher", width=210)
    watcher.clip("walk", (_watcher(i / 6) for i in range(6)), 6, (17, 33))
    watcher.clip("wind_up", (_watcher(i / 6, (i % 3 + 1) / 3) for i in range(6)), 3, (17, 33))
    ram = Sheet("ram", width=270)
    ram.clip("walk", (_ram(i / 6, 2.5) for i in range(6)), 6, (21, 31))
    ram.clip("wind_up", (_ram(i / 4, 2, 3) for i in range(4)), 2, (21, 31))
    ram.clip("charge", (_ram(i / 4, 5, 3) for i in range(4)), 3, (21, 31))
    ram.clip("dazed", (_ram(i / 4, 0, 4, dazed=True) for i in range(4)), 6, (21, 31))
    alarm = Sheet("alarm", width=186)
    alarm.clip("walk", (_alarm(i / 6) for i in range(6)), 3, (15, 27))
    alarm.clip("wind_up", (_alarm(i / 2, ringing=True) for i in range(2)), 3, (15, 27))
    return [mite_sheet(), watcher, ram, alarm]
