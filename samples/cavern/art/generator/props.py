"""Gems, lights and machinery."""

from pixel_art.canvas import Canvas, digits
from pixel_art.color import WHITE, Ramp, rgb
from pixel_art.shapes import Point, box, cos, disc, ellipse, limb, polygon, ring, sin
from pixel_art.sheet import Sheet

from .palette import AQUA, FLAME, GOLD, IRON, PLUM, ROCK, SKIN, WOOD

_GEM = """
    ..4555443..
    .455444332.
    45544443322
    34433332221
    .344332221.
    ..3433221..
    ...34321...
    ....332....
    .....2.....
"""


def _gem(glint: int) -> Canvas:
    canvas = Canvas(13, 11)
    canvas.stamp(1, 1, _GEM, digits(GOLD))
    for y in range(11):
        for x in (glint - y, glint - y + 1):
            if canvas.get(x, y):
                canvas.put(x, y, WHITE)
    return canvas.outlined(GOLD[0])


def _flame(canvas: Canvas, base: Point, size: float, turn: float) -> None:
    for shade, share in ((2, 1), (3, 0.78), (4, 0.55), (5, 0.3)):
        tip = (
            base[0] + sin(turn) * 1.5 * share,
            base[1] - size * share * (2.2 + cos(2 * turn) / 3),
        )
        canvas.fill(limb(base, tip, size * share, 0.4), FLAME[shade])


def _torch(turn: float) -> Canvas:
    canvas = Canvas(12, 24)
    canvas.solid(limb((6, 13), (6, 21), 1.8, 1), WOOD, 1)
    canvas.solid(box(3, 12, 6, 3), IRON[:4], 1)
    canvas = canvas.outlined()
    _flame(canvas, (6, 9.5), 3.2, turn)
    return canvas


def _lantern(turn: float | None) -> Canvas:
    canvas = Canvas(22, 36)
    canvas.solid(box(3, 3, 3, 33) | box(3, 3, 14, 3) | limb((5, 12), (10, 5), 1), WOOD, 1.2)
    canvas.rect(14, 6, 1, 3, IRON[2])
    canvas.solid(box(10, 9, 9, 12, 2), IRON[:4], 1)
    canvas.rect(12, 11, 5, 8, ROCK[1] if turn is None else FLAME[3])
    if turn is not None:
        canvas.fill(limb((14.5, 17), (14.5 + sin(turn), 12.5), 2, 0.7), FLAME[5])
    return canvas.outlined()


def _mushroom(squash: float) -> Canvas:
    canvas = Canvas(30, 22)
    rim = 14 + 4 * squash
    canvas.solid(box(12, rim - 1, 6, 23 - rim, 1), SKIN, 2)
    canvas.solid(
        ellipse((15, rim), 11 + 2 * squash, 9 - 3 * squash) & box(0, 0, 30, rim + 1), AQUA, 5
    )
    for x, rise in ((9, 2), (15, 5), (21, 2)):
        canvas.fill(disc((x, rim - rise * (1 - squash / 3)), 1.6), AQUA[5])
    return canvas.outlined()


def _lift() -> Canvas:
    canvas = Canvas(50, 12)
    canvas.solid(polygon((12, 6), (38, 6), (32, 11), (18, 11)), IRON[:4], 1.5)
    for left in (1, 17, 33):
        canvas.solid(box(left, 1, 16, 6, 1), WOOD, 1.5)
    for left in (1, 45):
        canvas.solid(box(left, 1, 4, 6), IRON, 1)
    canvas.rect(22, 8, 6, 2, AQUA[4])
    return canvas.outlined()


def _stalactite() -> Canvas:
    canvas = Canvas(14, 24)
    canvas.solid(polygon((1, 0), (13, 0), (10, 9), (7, 23), (4, 11)), IRON, 4)
    return canvas.outlined()


def _crystal(ramp: Ramp) -> Canvas:
    canvas = Canvas(28, 28)
    for lean, height, width in ((-8, 14, 3), (9, 12, 2.6), (1, 25, 4)):
        foot, tip = (14 + lean / 3, 29), (14 + lean, 28 - height)
        neck = (tip[0] - lean / 5, tip[1] + width * 1.4)
        for side, shade in ((-1, 4), (1, 2)):
            edge = [(x + side * width, y) for x, y in (neck, foot)]
            canvas.fill(polygon(foot, tip, *edge), ramp[shade])
        canvas.fill(limb(tip, foot, 0.5), ramp[5])
    return canvas.outlined(ramp[0])


def _way_out() -> Canvas:
    canvas = Canvas(48, 52)
    opening = disc((24, 24), 15) | box(9, 24, 30, 28)
    for x, y in canvas.covered(opening):
        sky = (0x9FE0FF, 0xC4EEFF, 0xE9F8F0, 0xFFF6C2)[min(3, (y - 9 + (x + y) % 2) // 8)]
        hill = y > 42 + 3 * sin(x / 34)
        canvas.put(x, y, rgb(0x93DE78 if hill else sky))
    arch = ring((24, 24), 22, 7) & box(0, 0, 48, 24)
    canvas.solid(arch, ROCK[1:], 2)
    for top in (24, 33, 42):
        for left in (2, 39):
            canvas.solid(box(left, top, 7, 10, 1), ROCK[1:], 2)
    canvas.solid(polygon((20, 1), (28, 1), (26, 11), (22, 11)), GOLD, 2)
    return canvas.outlined()


def sheets() -> list[Sheet]:
    sheet = Sheet("props")
    sheet.clip("gem", (_gem(glint) for glint in (-9, -9, -9, -9, 3, 7, 11, 15)), 6)
    sheet.clip("torch", (_torch(step / 6) for step in range(6)), 5, (6, 9))
    sheet.clip("lantern", [_lantern(None)], 6, (14, 36))
    sheet.clip("lantern_lit", (_lantern(step / 4) for step in range(4)), 7, (14, 36))
    sheet.clip("mushroom", [_mushroom(0)], 6, (15, 22))
    sheet.clip("bounce", map(_mushroom, (1, 0.4, -0.5, 0.2, 0)), 3, (15, 22), loop=False)
    sheet.frame("lift", _lift(), (25, 4))
    sheet.frame("stalactite", _stalactite(), (7, 8))
    sheet.frame("crystal", _crystal(PLUM), (14, 20))
    sheet.frame("way_out", _way_out(), (24, 52))
    return [sheet]
