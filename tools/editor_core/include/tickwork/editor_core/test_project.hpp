#pragma once

#include <map>
#include <string>

#include <tickwork/json/json.hpp>

namespace tw::editor {

/// A project in a temporary folder, for the tests of a panel or a plugin. Declare it before the
/// editor that opens it. Its game is never compiled: the schema stays the one that is given.
class TestProject {
public:
  /// `files` are texts by path. A project.json and an empty scenes/main.scene.json are added if
  /// they are missing. A null schema stands for one that knows sprites and nothing else.
  explicit TestProject(const std::map<std::string, std::string>& files = {},
                       const Json& schema = {});
  ~TestProject();
  TestProject(const TestProject&) = delete;
  TestProject& operator=(const TestProject&) = delete;

  void write(const std::string& path, const std::string& text) const;
  /// Empty if there is no such file.
  [[nodiscard]] std::string read(const std::string& path) const;

  const std::string folder;
};

}  // namespace tw::editor
