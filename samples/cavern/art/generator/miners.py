"""The two miners, facing right."""

from pixel_art.canvas import Canvas
from pixel_art.color import INK, WHITE, Ramp
from pixel_art.shapes import Point, box, cos, disc, ellipse, limb, sin
from pixel_art.sheet import Sheet

from .palette import AQUA, COBALT, GOLD, IRON, ROSE, SKIN, WOOD

_PIVOT = (12, 25)
Outfit = tuple[Ramp, Ramp]  # The helmet, and the overalls.


def _head(canvas: Canvas, helmet: Ramp, top: int, *, eyes_shut: bool) -> None:
    canvas.solid(ellipse((12.5, top + 8), 5, 4.2), SKIN, 2.5)
    canvas.solid(disc((12, top + 6), 6) & box(0, top, 24, 6), helmet, 3)
    canvas.rect(5, top + 5, 15, 1, helmet[2])
    canvas.rect(16, top + 2, 2, 3, IRON[2])
    canvas.rect(18, top + 2, 1, 3, WHITE)
    for x in (13, 16):
        canvas.rect(x, top + 7 + eyes_shut, 1, 2 - eyes_shut, INK)
    canvas.rect(7, top + 6, 2, 3, WOOD[1])


def _miner(
    outfit: Outfit, feet: tuple[Point, Point], hand: Point, bob: int = 0, *, eyes_shut: bool = False
) -> Canvas:
    """The feet are from the pivot, and the hand from the shoulder."""
    helmet, overalls = outfit
    canvas = Canvas(24, 26)
    canvas.solid(box(5, 14 + bob, 4, 6, 1.2), WOOD, 1.5)
    for (x, y), shade in zip(feet, (2, 3), strict=True):
        canvas.fill(limb((12, 19 + bob), (12 + x, 23 + y), 1.4), overalls[shade - 1])
        canvas.fill(box(10.5 + x, 23 + y, 4, 2), WOOD[shade])
    canvas.solid(box(8, 13 + bob, 8, 8, 2), overalls, 2.5, edge=False)
    canvas.rect(8, 18 + bob, 8, 1, WOOD[1])
    canvas.put(14, 18 + bob, GOLD[4])
    _head(canvas, helmet, 2 + bob, eyes_shut=eyes_shut)
    palm = (11 + hand[0], 15.5 + bob + hand[1])
    canvas.fill(limb((11, 15.5 + bob), palm, 1.2), overalls[4])
    canvas.fill(disc(palm, 1.4), SKIN[3])
    return canvas.outlined()


def _stride(outfit: Outfit, turn: float) -> Canvas:
    def foot(phase: float) -> Point:
        return round(4 * cos(phase)), round(min(0, 2.5 * sin(phase)))

    bob = -round(abs(sin(turn)))
    return _miner(outfit, (foot(turn + 0.5), foot(turn)), (-3.5 * cos(turn), 2), bob)


def _sheet(name: str, outfit: Outfit) -> Sheet:
    sheet = Sheet(name, 200)
    standing = ((2, 0), (-2, 0))
    idle = [
        _miner(outfit, standing, (0, 3), step // 2 % 2, eyes_shut=step == 7) for step in range(8)
    ]
    sheet.clip("idle", idle, 14, _PIVOT)
    sheet.clip("run", (_stride(outfit, step / 8) for step in range(8)), 3, _PIVOT)
    sheet.clip("jump", [_miner(outfit, ((3, -3), (-3, 0)), (-4, 1), -1)], 6, _PIVOT)
    sheet.clip("fall", [_miner(outfit, ((3, 0), (-3, -2)), (-5, -3))], 6, _PIVOT)
    sheet.clip("hurt", [_miner(outfit, ((5, -3), (2, -1)), (-5, -2), 1, eyes_shut=True)], 6, _PIVOT)
    cheer = [_miner(outfit, ((3, hop), (-3, hop)), (-6, hop - 3), hop) for hop in (0, -1)]
    sheet.clip("cheer", cheer, 10, _PIVOT)
    return sheet


def sheets() -> list[Sheet]:
    return [_sheet("miner_gold", (GOLD, COBALT)), _sheet("miner_aqua", (AQUA, ROSE))]
