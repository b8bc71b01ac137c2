# Every engine/base/*_asset module is linked, so a new kind needs only its line in src/kinds.cpp.
file(GLOB kinds CONFIGURE_DEPENDS ../*_asset/CMakeLists.txt)
list(TRANSFORM kinds REPLACE "^.*/([^/]+_asset)/CMakeLists.txt$" "\\1")
tickwork_module(pack USES content core PRIVATE_USES files hash ${kinds} TEST_USES files)
