tickwork_module(import_map
  USES importer
  PRIVATE_USES files import_image tile_map_asset
  PRIVATE_LINKS pugixml::pugixml ZLIB::ZLIB zstd::any
  TEST_USES files import_image tile_map_asset
  TEST_LINKS ZLIB::ZLIB)
