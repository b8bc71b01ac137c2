"""Panels, buttons and icons."""

from pixel_art.canvas import Canvas, digits
from pixel_art.color import CLEAR, Color
from pixel_art.shapes import box, disc, limb, polygon
from pixel_art.sheet import Sheet

from .palette import FIRE, GOLD, NIGHT, OUTLINE, PLASTER, STEEL, WOOD


def _framed(rims: tuple[tuple[Color, Color], ...], inside: Color) -> Canvas:
    """Each rim, from the outside in, has a lit colour and a shaded one."""
    canvas = Canvas(12, 12, inside)
    for depth, (lit, shaded) in enumerate(rims):
        side = 12 - 2 * depth
        canvas.rect(depth, depth, side, side, shaded)
        canvas.rect(depth, depth, side - 1, side - 1, lit)
        canvas.rect(depth + 1, depth + 1, side - 2, side - 2, inside)
    for x, y in ((0, 0), (11, 0), (0, 11), (11, 11)):
        canvas.put(x, y, CLEAR)
    return canvas


def _panel() -> Canvas:
    rims = ((NIGHT[0], NIGHT[0]), (WOOD[4], WOOD[2]), (WOOD[2], WOOD[1]), (NIGHT[0], NIGHT[0]))
    canvas = _framed(rims, NIGHT[2])
    for x, y in ((1, 1), (9, 1), (1, 9), (9, 9)):
        canvas.stamp(x, y, "43 32", digits(GOLD))
    return canvas


def _icons() -> dict[str, Canvas]:
    coin, people, attack, stop = Canvas(11, 11), Canvas(11, 11), Canvas(22, 22), Canvas(22, 22)
    coin.solid(disc((5.5, 5.5), 4.4), GOLD, 3)
    coin.rect(5, 4, 1, 3, GOLD[1])
    people.solid(box(2, 5, 7, 5), PLASTER, 1)
    people.solid(polygon((5.5, 0.5), (11, 6), (0, 6)) & box(1, 1, 9, 9), FIRE[:4], 2, edge=False)
    people.rect(5, 7, 2, 3, WOOD[1])
    for side in (-1, 1):
        attack.solid(limb((11 - side * 4, 15), (11 + side * 7.5, 3.5), 1.6, 1.1), STEEL[1:], 1.5)
        attack.fill(limb((11 - side * 4, 15), (11 - side * 7.5, 18.5), 1), WOOD[3])
        attack.fill(limb((11 - side * 7, 13), (11 - side * 2, 18), 0.9), GOLD[3])
    shield = polygon((4, 3), (18, 3), (18, 12), (11, 20), (4, 12))
    stop.solid(shield, STEEL, 2)
    stop.fill(box(10, 5, 2, 11) | box(6, 8, 10, 2), FIRE[1])
    cancel = Canvas(22, 22)
    cancel.solid(limb((6, 6), (16, 16), 2) | limb((16, 6), (6, 16), 2), FIRE[:4], 2)
    return {"gold": coin, "supply": people, "attack": attack, "stop": stop, "cancel": cancel}


def sheets() -> list[Sheet]:
    sheet = Sheet("interface", 128)
    dark = (NIGHT[0], NIGHT[0])
    sheet.frame("panel", _panel())
    sheet.frame("button", _framed((dark, (STEEL[2], NIGHT[3])), NIGHT[4]))
    sheet.frame("lit_button", _framed((dark, (GOLD[4], GOLD[2])), STEEL[1]))
    sheet.frame("slot", _framed(((NIGHT[0], NIGHT[3]),), NIGHT[1]))
    for name, icon in _icons().items():
        sheet.frame(name, icon.outlined(OUTLINE))
    return [sheet]
