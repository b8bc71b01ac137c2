"""Trees, rocks and flowers."""

from pixel_art.canvas import Canvas, digits
from pixel_art.color import Color, Ramp
from pixel_art.shapes import box, disc, ellipse, noise, polygon
from pixel_art.sheet import Sheet

from .palette import AUTUMN, FIRE, GOLD, GRASS, LEAF, PINE, PLASTER, SHADOW, STONE, WATER, WOOD


def _dapple(canvas: Canvas, ramp: Ramp, seed: int) -> None:
    for y in range(canvas.height):
        for x in range(canvas.width):
            color = canvas.get(x, y)
            if color in ramp[2:] and noise(x // 2, y, seed) < 0.2:
                canvas.put(x, y, ramp[ramp.index(color) - 1])


def _grounded(body: Canvas, outline: Color, radius: float) -> Canvas:
    canvas = Canvas(body.width, body.height)
    canvas.fill(ellipse((body.width / 2 + 1, body.height - 5), radius, 4.5), SHADOW)
    canvas.paste(body.outlined(outline), 0, 0)
    return canvas


def _broadleaf(ramp: Ramp, seed: int) -> Canvas:
    tree = Canvas(28, 36)
    tree.solid(box(12, 20, 4, 11) | box(11, 29, 6, 2), WOOD[:4], 2)
    for index, (x, y, radius) in enumerate(
        ((8, 19, 5.5), (20, 19, 5.5), (14, 20, 6), (19, 12, 6), (9, 12, 6), (14, 9, 6.5))
    ):
        center = (x + noise(seed, index) * 2 - 1, y + noise(index, seed, 1) * 2 - 1)
        tree.solid(disc(center, radius), ramp[1:2] + ramp[1:5], radius * 0.9, edge=False)
    _dapple(tree, ramp, seed)
    return _grounded(tree, ramp[0], 11)


def _pine(height: int) -> Canvas:
    tree = Canvas(28, 36)
    tree.solid(box(12, 24, 4, 7), WOOD[:4], 2)
    for tier in range(4):
        foot, reach = 26 - tier * (height - 9) / 3, 10.5 - tier * 1.9
        bough = polygon((14, foot - 10), (14 + reach, foot), (14, foot + 2), (14 - reach, foot))
        tree.solid(bough, PINE[1:2] + PINE[1:], 5)
    _dapple(tree, PINE, height)
    return _grounded(tree, PINE[0], 10)


def _rock(seed: int) -> Canvas:
    rock = Canvas(24, 24)
    peak = 3 + seed * 3
    rock.solid(
        polygon((3, 18), (5, peak + 4), (10, peak), (16, peak + 2), (20, 17), (12, 20)), STONE, 4
    )
    rock.solid(ellipse((18 - seed * 12, 18), 3.6, 2.8), STONE, 3)
    return _grounded(rock, STONE[0], 10)


def _speck(picture: str, petal: Color) -> Canvas:
    canvas = Canvas(10, 8)
    canvas.stamp(0, 0, picture, digits(GRASS) | digits(STONE[2:], "rsS") | {"p": petal})
    return canvas


def sheets() -> list[Sheet]:
    trees, rocks, specks = Sheet("trees"), Sheet("rocks", 50), Sheet("specks", 88)
    grown = [_broadleaf(LEAF, seed) for seed in range(3)] + [_broadleaf(AUTUMN, 3)]
    for index, tree in enumerate(grown + [_pine(height) for height in (21, 23, 24)]):
        trees.frame(f"tree_{index}", tree, (14, 29))
    for seed in range(2):
        rocks.frame(f"rock_{seed}", _rock(seed), (12, 15))
    flowers = ".p...... .1...p.. ....ppp. p....1.. 1..p.... ...1...."
    tuft = "..5..5. 5.4.4.. .44.4.5 .13131."
    drawn = [_speck(flowers, petal) for petal in (PLASTER[4], GOLD[3], FIRE[1], WATER[4])]
    drawn += [_speck(picture, 0) for picture in (tuft, ".Ss... Sssr.s 1rr1.1", "5.5 .4. 131")]
    for index, speck in enumerate(drawn):
        specks.frame(f"speck_{index}", speck)
    return [trees, rocks, specks]
