"""The few sprites that the hello sample borrows."""

from pixel_art.sheet import Sheet

from . import enemies, heroes, items
from .palette import AZURE


def sheets() -> list[Sheet]:
    cog = Sheet("cog", width=42)
    cog.clip("spin", (items.cog(i / 3) for i in range(3)), 6, (6, 14))
    return [heroes.sheet_of("hero", AZURE), enemies.mite_sheet(), cog]
