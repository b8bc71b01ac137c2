"""The arrow, the flames of a damaged building, and the rings under selected units."""

from pixel_art.canvas import Canvas, digits
from pixel_art.color import WHITE
from pixel_art.shapes import ellipse, limb, sin
from pixel_art.sheet import Sheet

from .palette import FIRE, LIVERY, OUTLINE, STEEL, WOOD


def _flame(phase: float) -> Canvas:
    canvas = Canvas(12, 18)
    for shade, radius in enumerate((4.5, 3.6, 2.5, 1.3), start=1):
        tip = (6 + sin(phase - shade * 0.1) * 2, 13 - radius * (2.2 + sin(phase * 2 + 0.2) * 0.4))
        canvas.fill(limb((6, 13), tip, radius, 0.5), FIRE[shade])
    return canvas


def _ring(radius: int) -> Canvas:
    canvas = Canvas(radius * 2, radius + 2)
    center = (radius, canvas.height / 2)
    canvas.fill(ellipse(center, radius, canvas.height / 2), WHITE)
    canvas.erase(ellipse(center, radius - 1.3, canvas.height / 2 - 1))
    return canvas


def sheets() -> list[Sheet]:
    sheet, arrow = Sheet("effects", 128), Canvas(10, 3)
    colors = digits(LIVERY) | {"x": WOOD[5], "S": STEEL[5], "k": OUTLINE}
    arrow.stamp(0, 0, "44........ .4xxxxxxSS 33kkkkkkk.", colors)
    sheet.frame("arrow", arrow)
    sheet.frame("ring", _ring(8))
    sheet.frame("wide_ring", _ring(12))
    sheet.clip("flame", (_flame(step / 6) for step in range(6)), 2, (6, 16))
    return [sheet]
