// A plugin that must be refused. If any of its code runs, the environment shows it.
#include <cstdlib>

#include <tickwork/plugins/plugin.hpp>

#ifdef TRAP_OF_ANOTHER_SDK
#undef TW_SDK_HEADERS_HASH
#define TW_SDK_HEADERS_HASH "0123456789abcdef"
#endif

namespace {
[[maybe_unused]] const int sprung = setenv("TICKWORK_TRAP_SPRUNG", TRAP_NAME, 1);
}

TW_EDITOR_PLUGIN(TRAP_NAME, TRAP_DEPENDS) { static_cast<void>(editor); }
