"""The heroes: small hooded keepers of time, facing right, each in a colour of its own."""

from pixel_art.canvas import Canvas, digits
from pixel_art.color import INK, WHITE, Color, Ramp, faded
from pixel_art.shapes import limb, sin
from pixel_art.sheet import Sheet

from .palette import BRASS, CRIMSON, HEROES, STEEL

_PIVOT = (16, 28)

_HOOD = """
    ..344...........
    .3234444444.....
    .21.344554443...
    .1.34455444433..
    ...344443333333.
    ..34433344444433
    ..3433342kkkkk42
    ..333342kkkkkkk2
    ..23334keekkeek2
    ..22333kEEkkEEk2
    ..12233keekkeek1
    ...122332kkkkk2.
    ....1122333332..
"""
_ROBE = """
    ..wxxyyyyxxw..
    .12wwxxxxww21.
    1233322223321.
    1344332d33321.
    233433dDd3321.
    2333332c33221.
    bcccccdDdccbb.
    12333221332221
    12232211232211
"""
_FALLEN = """
    ..........34444.......
    ........344554443.....
    ...3344.3444433333....
    .233443w34333444432...
    1233332xw33342kkkk42..
    1223322xw2334kkkkkk2..
    bccdccbww1223kkkkkk1..
    1122211.w.1122222211..
"""
_BLASTER = """
    ..dDDDd.......
    .cd454dcSSSSd4
    bcc343ccssssc5
    bbbccbbbrrrrb3
    .bb...........
"""
# Each step of the run: the body's bounce, then where the far and the near boot are.
_STRIDE = (
    (0, (3, 0), (-4, -1)),
    (1, (1, 0), (-3, -2)),
    (-1, (-2, 0), (1, -2)),
    (0, (-4, -1), (3, 0)),
    (1, (-3, -2), (1, 0)),
    (-1, (1, -2), (-2, 0)),
)


def _colors(cloth: Ramp) -> dict[str, Color]:
    metals = digits(BRASS, "abcdD") | digits(STEEL[1:], "rsS") | digits(CRIMSON[2:], "wxy")
    return digits(cloth) | metals | {"k": INK, "e": cloth[4], "E": WHITE}


def _scarf(canvas: Canvas, neck_y: int, wind: float, phase: float) -> None:
    previous = (12.0, neck_y + 1.0)
    for step in range(1, 5):
        ripple = sin(phase - step * 0.22) * step * (0.15 + 0.3 * wind)
        point = (12 - step * (1.2 + wind * 1.2), neck_y + 1 + step * (1 - wind) * 1.4 + ripple)
        canvas.fill(limb(previous, point, 1.3 - step * 0.08), CRIMSON[2 + step % 2])
        previous = point


def _pose(
    cloth: Ramp, bounce: int, boots: tuple[tuple[int, int], ...], wind: float, phase: float
) -> Canvas:
    canvas, colors = Canvas(32, 32), _colors(cloth)
    _scarf(canvas, 16 + bounce, wind, phase)
    for (x, y), boot in zip(boots, ("bb. bb. bbb", "cb. cc. cdd"), strict=True):
        canvas.stamp(15 + x, 25 + y, boot, colors)
    canvas.stamp(10, 16 + bounce, _ROBE, colors)
    canvas.stamp(8 + round(wind), 3 + bounce, _HOOD, colors)
    return canvas.outlined()


def _stamped(picture: str, cloth: Ramp, size: tuple[int, int], at: tuple[int, int]) -> Canvas:
    canvas = Canvas(*size)
    canvas.stamp(*at, picture, _colors(cloth))
    return canvas.outlined()


def _bolt(cloth: Ramp, frame: int) -> Canvas:
    canvas = Canvas(20, 10)
    canvas.fill(limb((2, 5), (15, 5), 1, 4.2), faded(cloth[2], 110))
    canvas.fill(limb((4 + frame * 2, 5), (15, 5), 0.6, 2.9), cloth[3])
    canvas.fill(limb((9, 5), (15, 5), 0.6, 1.9), cloth[5])
    return canvas


def sheet_of(name: str, cloth: Ramp) -> Sheet:
    sheet = Sheet(name, width=200)
    standing = ((2, 0), (-3, 0))
    sheet.clip("idle", (_pose(cloth, i // 2, standing, 0, i / 4) for i in range(4)), 12, _PIVOT)
    run = (_pose(cloth, up, (far, near), 1, i / 6) for i, (up, far, near) in enumerate(_STRIDE))
    sheet.clip("run", run, 4, _PIVOT)
    sheet.clip("dash", [_pose(cloth, 2, ((-4, -1), (-6, -2)), 1.3, 0)], 4, _PIVOT)
    sheet.clip("down", [_stamped(_FALLEN, cloth, (32, 32), (5, 21))], 4, _PIVOT)
    sheet.frame("face", _stamped(_HOOD, cloth, (18, 15), (1, 1)))
    sheet.frame("blaster", _stamped(_BLASTER, cloth, (16, 7), (1, 1)), (0, 3))
    sheet.clip("bolt", (_bolt(cloth, i) for i in range(2)), 3, (14, 5))
    return sheet


def sheets() -> list[Sheet]:
    return [sheet_of(f"hero_{name}", cloth) for name, cloth in HEROES.items()]
