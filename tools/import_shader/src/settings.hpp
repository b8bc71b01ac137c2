#pragma once

#include <map>
#include <string>
#include <vector>

#include <tickwork/importer/importer.hpp>

namespace tw::slang {

using Defines = std::map<std::string, std::string>;

struct Variant {
  std::string name;
  Defines defines;  ///< The shader's own among them.
};

/// A function that is an entry point although it has no `[shader("...")]`.
struct NamedEntryPoint {
  std::string name;
  std::string stage;
};

struct Settings {
  std::vector<Variant> variants;  ///< The first has the empty name.
  std::vector<NamedEntryPoint> entry_points;
  std::vector<std::string> include_folders;
};

/// What is wrong is reported to `import`, and left out.
[[nodiscard]] Settings read_settings(Import& import);

}  // namespace tw::slang
