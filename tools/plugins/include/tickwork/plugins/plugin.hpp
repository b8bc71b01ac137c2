#pragma once

#include <vector>

#include <tickwork/plugins/fingerprint.hpp>

// What a plugin's source includes. A library has one of the two macros, once. `depends` names the
// plugins that must be loaded first, between spaces.

namespace tw {
struct Importer;
namespace editor {
class Editor;
}
}  // namespace tw

/// Only the editor loads it. The body follows, and adds to `editor`.
#define TW_EDITOR_PLUGIN(name, depends)    \
  TW_PLUGIN_LABEL("editor", name, depends) \
  extern "C" void tickwork_add_to_editor(::tw::editor::Editor& editor)

/// Every tool that reads assets loads it, so it may not use the editor or the UI. The body follows,
/// and adds to `importers`.
#define TW_IMPORTER_PLUGIN(name, depends)     \
  TW_PLUGIN_LABEL("importers", name, depends) \
  extern "C" void tickwork_add_importers(std::vector<const ::tw::Importer*>& importers)

/// Plain text in the library's file, so that it can be read without loading the library.
#define TW_PLUGIN_LABEL(kind, name, depends)                             \
  [[gnu::used, gnu::retain]] static const char tickwork_plugin_label[] = \
      "\ntickwork plugin label 1\n" TW_SDK_FINGERPRINT "\n" kind "\n" name "\n" depends "\n";

/// The hash of the SDK's headers, and the switches that change the layout of their types.
#define TW_SDK_FINGERPRINT TW_SDK_HEADERS_HASH TW_PLUGIN_GUARDS TW_PLUGIN_LIBRARY

#if TICKWORK_DEVELOPMENT
#define TW_PLUGIN_GUARDS "-dev"
#else
#define TW_PLUGIN_GUARDS "-release"
#endif

#if defined(_LIBCPP_VERSION)
#define TW_PLUGIN_LIBRARY "-libc++"
#elif defined(_GLIBCXX_DEBUG) || !_GLIBCXX_USE_CXX11_ABI
#define TW_PLUGIN_LIBRARY "-altered-libstdc++"
#else
#define TW_PLUGIN_LIBRARY "-libstdc++"
#endif
