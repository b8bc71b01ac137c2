tickwork_module(audio USES effect_tracker sound_asset PRIVATE_LINKS stb::stb)
set_source_files_properties(src/stb_vorbis.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                          COMPILE_OPTIONS "-O2;-w")
