"""A summer afternoon: warm in the light, and violet in the shade."""

from low_poly.mesh import Material, rgb

GRASS, GRASS_LIGHT, GRASS_DARK = rgb(0x6DBE45), rgb(0x9BD455), rgb(0x3F9448)
LEAF, LEAF_LIGHT, PINE = rgb(0x2F8F55), rgb(0x8FD14F), rgb(0x1F6F5C)
BLOSSOM, BLOSSOM_LIGHT = rgb(0xEE7FA8), rgb(0xFFD0DD)
EARTH, EARTH_LIGHT, DEEP_ROCK = rgb(0xB5734A), rgb(0xE0A56B), rgb(0x75619A)
STONE, STONE_LIGHT, SAND = rgb(0x8D8FA8), rgb(0xD2D0D8), rgb(0xEBD49B)
WOOD, WOOD_LIGHT, BARK = rgb(0xA9683A), rgb(0xE2A862), rgb(0x7A4B36)
FUR, CREAM, COCOA = rgb(0xF7832B), rgb(0xFFF1DB), rgb(0x4D2E2C)
RED, GOLD, AMBER = rgb(0xE8483F), rgb(0xFFD23E), rgb(0xFF9A1F)
TEAL, PLUM, LILAC = rgb(0x2BA6B0), rgb(0x7A3FC4), rgb(0xC58BFF)
WHITE, INK, CLOUD_SHADE = rgb(0xFFFFFF), rgb(0x231A33), rgb(0xC6D2F5)

GLOSS = Material("gloss", roughness=0.3)
SOFT = Material("soft", roughness=0.7)
POLISHED = Material("polished", roughness=0.3, metallic=0.3, glow=(0.4, 0.22, 0))
CANDY = Material("candy", roughness=0.25, glow=(0.4, 0.2, 0.01))
LAMP = Material("lamp", glow=(2.4, 1.5, 0.4))
STARLIGHT = Material("starlight", roughness=0.25, metallic=0.5, glow=(0.6, 0.3, 0))
VAPOUR = Material("vapour", roughness=1, glow=(0.24, 0.24, 0.28))
