"""The worker, soldier, archer and knight, facing right. Digits in a picture are the livery."""

from collections.abc import Callable
from dataclasses import dataclass

from pixel_art.canvas import Canvas, digits
from pixel_art.color import CLEAR
from pixel_art.shapes import Point, ellipse, limb, polar
from pixel_art.sheet import Sheet

from .livery import Liveried
from .palette import GOLD, LIVERY, OUTLINE, PLASTER, SHADOW, SKIN, STEEL, WOOD

_SIZE = 36
_FEET = (16, 31)
_COLORS = (
    digits(LIVERY)
    | digits(STEEL[1:], "qrsSZ")
    | digits(WOOD[1:], "vwxX")
    | digits(GOLD[1:], "ghHJ")
    | digits(SKIN, "efF")
    | digits(PLASTER[1:], "nopP")
    | {"k": OUTLINE}
)

_WORKER = """
    ...JJH...
    ..JHHHh..
    JHH333hhh
    .gefffeg.
    ..fFkFk..
    ..fFFFF..
    .3443332.
    p4433332.
    f.33322..
    ..vvhvv..
    ..33222..
"""
_SOLDIER = """
    ..443....
    .32SZS...
    .2SZSsr..
    ..SSssr..
    ..sfkFk..
    ..rfFFF..
    .SS4433sr
    .ss4433r.
    ..34332..
    ..vvhvv..
    ..33222..
"""
_SHIELD = "SZSSs S443r S4H2r s332r .s2r. ..r.."
_ARCHER = """
    P........
    .P.443...
    ..44433..
    .3333332.
    ..wffff..
    ..fFkFk..
    P.fFFFF..
    x44333F..
    w43x32...
    .vvvhv...
    ..3322...
"""
_RIDER = """
    .4443....
    432SZS...
    2.SZSsr..
    ..Sskkk..
    ..ssrsr..
    .SZ433sr.
    3Ss433rq.
    324332...
    21sSr....
    ...sr....
    ...rqq...
"""
_HORSE = """
    ...............v.P...
    ..............vvPPo..
    .............vvPPkPp.
    ............vvPPPpppp
    ...........vv4432.oon
    .vv.PPPp444444332....
    vv.PP444443344332....
    v..p4433333333322....
    v..o3333333333222....
    ....3H2H2H2H2H2H.....
"""
_SACK = ".JH.H. HJHJHh oPPpon pPppon .ooon."


@dataclass(frozen=True)
class Pose:
    bob: int = 0
    stride: int = 0
    lean: int = 0
    swing: float = 0  # From 0 at rest, through -1 wound up, to 1 struck.
    laden: bool = False


def _legs(canvas: Canvas, stride: int) -> None:
    canvas.stamp(17 + stride, 28 - (stride == 1), "v. v. vv", _COLORS)
    canvas.stamp(14 - stride, 28 - (stride == -1), "w. w. vw", _COLORS)


def _body(picture: str, pose: Pose) -> Canvas:
    canvas = Canvas(_SIZE, _SIZE)
    _legs(canvas, pose.stride)
    canvas.stamp(12 + pose.lean, 29 - len(picture.split()) + pose.bob, picture, _COLORS)
    return canvas


def _grip(pose: Pose) -> tuple[Point, float]:
    """Where the weapon's hand is, and which way the weapon points, in turns."""
    hand = (20.5 + pose.lean + min(pose.swing, 0), 25.5 + pose.bob + 3 * min(pose.swing, 0))
    return hand, -0.19 + pose.swing * (0.21 if pose.swing > 0 else 0.12)


def _worker(pose: Pose) -> Canvas:
    canvas = _body(_WORKER, pose)
    if pose.laden:
        canvas.stamp(17, 23 + pose.bob, _SACK, _COLORS)
        return canvas
    hand, turns = _grip(pose)
    head = polar(hand, 6, turns)
    canvas.fill(limb(hand, head, 0.6), WOOD[3])
    for side in (-0.29, 0.29):
        canvas.fill(limb(head, polar(head, 3, turns + side), 0.9, 0.5), STEEL[3])
    canvas.fill(limb(hand, hand, 1), SKIN[2])
    return canvas


def _soldier(pose: Pose) -> Canvas:
    canvas = _body(_SOLDIER, pose)
    hand, turns = _grip(pose)
    guard = polar(hand, 1.5, turns)
    canvas.fill(limb(guard, polar(hand, 9, turns), 1, 0.6), STEEL[4])
    canvas.fill(
        limb(polar(guard, 1.6, turns - 0.25), polar(guard, 1.6, turns + 0.25), 0.6), GOLD[3]
    )
    canvas.stamp(11 + pose.lean, 23 + pose.bob, _SHIELD, _COLORS)
    return canvas


def _archer(pose: Pose) -> Canvas:
    canvas = _body(_ARCHER, Pose(pose.bob, pose.stride))
    bow = "X... .X.. ..X. ..X. ..X. ffF. ..X. ..x. .x.. x..."
    canvas.stamp(20 + (pose.swing != 0), 19 + pose.bob, bow, _COLORS)
    if pose.swing < 0:
        canvas.stamp(17 + round(pose.swing * 2), 23, "FPXXXXXXSZ", _COLORS)
    return canvas


def _knight(pose: Pose) -> Canvas:
    canvas = Canvas(_SIZE, _SIZE)
    for hip, reach, coat in ((12, -1, 1), (21, 1, 1), (10, 1, 3), (19, -1, 3)):
        hoof = (hip + 0.5 + reach * pose.stride * 1.2, 30 - (reach * pose.stride > 0))
        canvas.fill(limb((hip + 0.5, 26), hoof, 1, 0.8), PLASTER[coat])
        canvas.put(int(hoof[0]), int(hoof[1]), WOOD[1])
    canvas.stamp(5 + pose.lean, 17 + pose.bob, _HORSE, _COLORS)
    grip = (17 + pose.lean + pose.swing * 3, 20.5 + pose.bob)
    turns = -0.16 if pose.swing == 0 else 0
    canvas.fill(limb(grip, polar(grip, 13, turns), 0.9, 0.6), WOOD[4])
    canvas.fill(limb(polar(grip, 11, turns), polar(grip, 13.5, turns), 0.9, 0.5), STEEL[5])
    canvas.stamp(10 + pose.lean, 14 + pose.bob, _RIDER, _COLORS)
    return canvas


def _shadowed(figure: Canvas, radius: float) -> Canvas:
    canvas = Canvas(_SIZE, _SIZE)
    canvas.fill(ellipse((_FEET[0] + 0.5, _FEET[1]), radius, 2.6), SHADOW)
    canvas.paste(figure.outlined(OUTLINE), 0, 0)
    return canvas


def _toppled(figure: Canvas, fall: float) -> Canvas:
    """Sheared backwards and flattened: 0 stands, and 1 lies on the ground."""
    canvas = Canvas(_SIZE, _SIZE)
    for y in range(_SIZE):
        height = _FEET[1] - y
        for x in range(_SIZE):
            if (color := figure.get(x, y)) != CLEAR:
                lowered = height * (1 - 0.7 * fall) + (x - _FEET[0]) * 0.3 * fall
                canvas.put(x - round((height - 5) * fall * 0.7), _FEET[1] - round(lowered), color)
    return canvas


def _close_up(figure: Canvas, top: int) -> Canvas:
    canvas = Canvas(26, 26)
    canvas.pixels = [figure.get(11 + x // 2, top + y // 2) for y in range(26) for x in range(26)]
    return canvas


def _unit(name: str, draw: Callable[[Pose], Canvas], radius: float) -> list[Sheet]:
    def frames(*poses: Pose) -> list[Canvas]:
        return [_shadowed(draw(pose), radius) for pose in poses]

    steps = ((0, 2), (-1, 1), (0, -2), (-1, -1))
    art = Liveried(name, _FEET, width=7 * (_SIZE + 1))
    art.clip("idle", frames(Pose(), Pose(bob=1)), 16)
    art.clip("walk", frames(*(Pose(bob, stride) for bob, stride in steps)), 4)
    blow = (Pose(swing=-0.5), Pose(lean=-1, swing=-1), Pose(1, 2, 2, 1), Pose(0, 2, 1, 0.7), Pose())
    art.clip("attack", frames(*blow), 3, loop=False)
    fallen = [_shadowed(_toppled(draw(Pose()), fall), radius) for fall in (0.25, 0.6, 1)]
    art.clip("die", fallen, 3, loop=False)
    if draw is _worker:
        art.clip("carry", frames(*(Pose(bob, stride, laden=True) for bob, stride in steps)), 5)
        art.clip("work", frames(*blow), 4)
    art.portrait(_close_up(draw(Pose()).outlined(OUTLINE), 13 if draw is _knight else 16))
    return art.sheets


def sheets() -> list[Sheet]:
    return [
        *_unit("worker", _worker, 5.5),
        *_unit("soldier", _soldier, 6),
        *_unit("archer", _archer, 5.5),
        *_unit("knight", _knight, 10),
    ]
