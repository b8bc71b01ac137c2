"""Colours. A ramp runs from shadow to highlight."""

Color = int  # 0xRRGGBBAA
Ramp = tuple[Color, ...]


def rgb(value: int, alpha: int = 255) -> Color:
    return value << 8 | alpha


def ramp(*values: int) -> Ramp:
    return tuple(rgb(value) for value in values)


def faded(color: Color, alpha: int) -> Color:
    return color & ~0xFF | alpha


CLEAR = 0
INK = rgb(0x0C0A18)
WHITE = rgb(0xFFFFFF)
