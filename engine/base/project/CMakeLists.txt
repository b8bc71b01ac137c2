tickwork_module(project USES content core files PRIVATE_LINKS stb::stb)

# Optimised even in a debug build: a game's images are decoded on every start.
set_source_files_properties(src/png_chunks.cpp src/png_pixels.cpp PROPERTIES COMPILE_OPTIONS -O1)
