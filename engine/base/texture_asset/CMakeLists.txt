tickwork_module(texture_asset USES content core hash PRIVATE_LINKS stb::stb)

# Optimised even in a debug build: a game's images are inflated on every start.
target_compile_options(tickwork_texture_asset PRIVATE -O2)
