#pragma once

#include <string>
#include <vector>

namespace tw {

class FileSystem;

/// A sample with a template.json, which gives it a name.
struct ProjectTemplate {
  std::string name;
  std::string summary;
  std::string folder;
};

/// Those that came with this program, by name.
[[nodiscard]] std::vector<ProjectTemplate> list_templates(FileSystem& files);

}  // namespace tw
