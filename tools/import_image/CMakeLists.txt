tickwork_module(import_image
  USES content core texture_asset
  PRIVATE_LINKS JPEG::JPEG PNG::PNG squish::squish stb::stb ZLIB::ZLIB
  TEST_LINKS JPEG::JPEG squish::squish ZLIB::ZLIB)

# Optimised even in a debug build: these run once for every pixel.
target_compile_options(tickwork_import_image PRIVATE -O2)
