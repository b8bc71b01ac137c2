tickwork_module(import_image
  USES content core importer texture_asset
  PRIVATE_USES canvas files pack
  PRIVATE_LINKS JPEG::JPEG PNG::PNG squish::squish stb::stb ZLIB::ZLIB
  TEST_USES files pack
  TEST_LINKS JPEG::JPEG squish::squish ZLIB::ZLIB)

# Optimised even in a debug build: these loop over every pixel.
set_source_files_properties(src/compress.cpp src/mips.cpp src/radiance.cpp src/write_cooked_image.cpp
                            PROPERTIES COMPILE_OPTIONS -O2)
