tickwork_module(preview
  USES content core importer
  PRIVATE_USES animation canvas files importers map_view pack platform render texture_asset
  TEST_USES files import_image render)
