"""What lies about the floor to be shoved: crates and powder kegs."""

from pixel_art.canvas import Canvas
from pixel_art.color import ramp
from pixel_art.shapes import box, disc, ellipse, limb
from pixel_art.sheet import Sheet

from .palette import BRASS, CRIMSON, FIRE, IVORY, STEEL

_WOOD = ramp(0x2E1A2A, 0x55322E, 0x7D4F36, 0xA57345, 0xC99A5B, 0xE8C583)
_FOOT = (11, 19)


def _crate(cracked: bool) -> Canvas:
    canvas = Canvas(22, 28)
    canvas.rect(2, 2, 18, 11, _WOOD[4])
    canvas.rect(2, 13, 18, 13, _WOOD[2])
    for y in (5, 9):
        canvas.rect(2, y, 18, 1, _WOOD[3])
    canvas.rect(4, 15, 14, 9, _WOOD[1])
    canvas.fill(limb((5, 23), (17, 16), 1.3), _WOOD[3])
    canvas.rect(2, 12, 18, 1, _WOOD[5])
    for x in (2, 17):
        for y, shade in ((2, 4), (10, 4), (13, 3), (23, 2)):
            canvas.rect(x, y, 3, 3, BRASS[shade])
    if cracked:
        split = "..#... ..##.. ...#.. ..##.. .##.#. .#..## ##...# #..... ##...."
        canvas.stamp(8, 2, split, {"#": _WOOD[0]})
        canvas.stamp(11, 13, ".#. .## ##. #.. ##. .#.", {"#": _WOOD[0]})
    return canvas.outlined()


def _keg(spark: float) -> Canvas:
    canvas = Canvas(22, 28)
    staves = box(3, 8, 16, 18, 5)
    canvas.solid(staves, CRIMSON[:5], 5)
    for y in (11, 19):
        hoop = ellipse((11, y + 1.5), 9.5, 3.6) - ellipse((11, y - 0.3), 10.5, 3.8)
        canvas.fill(hoop & staves, STEEL[3])
    canvas.fill(ellipse((11, 9), 7, 3.6), CRIMSON[1])
    canvas.fill(ellipse((11, 9), 5.6, 2.5), _WOOD[3])
    canvas.stamp(9, 16, "..#. .##. #### .##.", {"#": FIRE[4]})
    canvas.fill(limb((11, 9), (13, 4.5), 0.7), IVORY[3])
    if spark:
        canvas.fill(disc((13.5, 4), spark), FIRE[3])
        canvas.fill(disc((13.5, 4), spark - 1.1), FIRE[5])
    return canvas.outlined()


def sheets() -> list[Sheet]:
    sheet = Sheet("props", width=128)
    sheet.clip("crate", [_crate(cracked=False)], 6, _FOOT)
    sheet.clip("cracked", [_crate(cracked=True)], 6, _FOOT)
    sheet.clip("keg", [_keg(0)], 6, _FOOT)
    sheet.clip("lit", [_keg(2), _keg(3)], 3, _FOOT)
    return [sheet]
