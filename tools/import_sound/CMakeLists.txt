find_package(SoundCodecs REQUIRED)
tickwork_module(import_sound
  USES importer
  PRIVATE_USES audio sound_asset
  PRIVATE_LINKS SoundCodecs::all
  TEST_USES audio files sound_asset)
