"""The parts that buildings are made of."""

from pixel_art.canvas import Canvas, digits
from pixel_art.shapes import Shape, box, noise

from .palette import GOLD, LIVERY, NIGHT, PLASTER, STONE, WOOD


def wall(canvas: Canvas, left: int, top: int, width: int, height: int, *, curved: bool) -> None:
    canvas.solid(box(left, top, width, height), STONE)
    for y in range(top, top + height):
        course = (y - top) // 3
        for x in range(left, left + width):
            across = (x - left + 0.5) / width
            shade = 3 + (across < 0.3) - (across > 0.72) if curved else 3
            brick, joint = divmod(x + course % 2 * 3, 6)
            mortar = (y - top) % 3 == 2 or joint == 0
            worn = noise(brick, course, left) < 0.7
            foot = y >= top + height - 1
            canvas.put(x, y, STONE[shade - (foot or (mortar and worn))])


def battlements(canvas: Canvas, left: int, top: int, width: int, depth: int) -> None:
    """A flat roof `depth` high, with merlons along its back and front."""
    canvas.solid(box(left, top + 2, width, depth + 2), STONE)
    canvas.rect(left, top + 2, width, depth + 2, STONE[4])
    canvas.rect(left + 2, top + 3, width - 4, depth - 2, STONE[2])
    canvas.rect(left + 2, top + 3, width - 4, 1, STONE[1])
    canvas.rect(left, top + depth + 3, width, 1, STONE[2])
    for x in range(left, left + width - 2, 5):
        for y in (top, top + depth - 1):
            canvas.stamp(x, y, "555 443 443", digits(STONE))


def roof(canvas: Canvas, shape: Shape) -> None:
    """Shingles in the team's colour."""
    canvas.solid(shape, LIVERY, 5)
    for x, y in canvas.covered(shape):
        if y % 3 == 0 or ((x + y // 3 * 2) % 5 == 0 and y % 3 == 2):
            canvas.put(x, y, LIVERY[max(LIVERY.index(canvas.get(x, y)) - 1, 1)])
    for x, y in canvas.covered(shape):
        if shape.distance(x + 0.5, y + 1.5) > 0:
            canvas.put(x, y, LIVERY[0])


def timbered(canvas: Canvas, left: int, top: int, width: int, height: int) -> None:
    canvas.rect(left, top, width, height, PLASTER[3])
    canvas.rect(left, top, width, 3, PLASTER[1])
    for x in (*range(left, left + width - 3, 8), left + width - 1):
        canvas.rect(x, top, 1, height, WOOD[2])
    canvas.rect(left, top + height - 2, width, 2, STONE[2])


def door(canvas: Canvas, left: int, top: int, width: int, height: int) -> None:
    arch = box(left, top, width, height + 9, width / 2.4) & box(left, top, width, height)
    canvas.solid(arch, WOOD)
    for x, y in canvas.covered(arch):
        canvas.put(x, y, WOOD[1] if y < top + 2 else WOOD[2 + (x - left) % 2])
    canvas.put(left + width - 2, top + height * 3 // 5, GOLD[3])


def window(canvas: Canvas, left: int, top: int, *, lit: bool) -> None:
    picture = "vvvv vGgv vggv xxxx" if lit else "kk kk kk nn"
    colors = {"v": WOOD[1], "x": WOOD[3], "G": GOLD[4], "g": GOLD[3], "k": NIGHT[1], "n": STONE[4]}
    canvas.stamp(left, top, picture, colors)


def banner(canvas: Canvas, left: int, top: int) -> None:
    picture = "vvvvv 43332 43332 43H32 4HHH2 43H32 43332 33.22 3...2"
    canvas.stamp(left, top, picture, digits(LIVERY) | {"v": WOOD[1], "H": GOLD[3]})
