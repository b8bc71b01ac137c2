find_package(PkgConfig REQUIRED)
pkg_check_modules(SoundCodecs REQUIRED IMPORTED_TARGET GLOBAL sndfile vorbisenc vorbis ogg)

tickwork_module(import_sound
  USES importer
  PRIVATE_USES audio sound_asset
  PRIVATE_LINKS PkgConfig::SoundCodecs
  TEST_USES audio files sound_asset)
