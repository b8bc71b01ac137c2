tickwork_module(import_gltf
  USES core importer json model_asset texture_asset
  PRIVATE_USES hash import_image
  PRIVATE_LINKS meshoptimizer::meshoptimizer
  TEST_USES animation files
  TEST_LINKS meshoptimizer::meshoptimizer)
