#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "job.hpp"

namespace tw::build {

/// A project's code and settings as they were at one moment: project.json, build.json, all in src/
/// and view/, and any other file of the project that those include. The compiler is given a copy,
/// so an edit cannot reach a build that has begun.
class CodeSnapshot {
public:
  struct File {
    std::string bytes;
    std::uint64_t hash = 0;
    std::uint64_t stamp = 0;  ///< From before it was read.
  };

  explicit CodeSnapshot(Job& job);

  /// False if a file was changed, added or removed since.
  [[nodiscard]] bool is_current() const;
  /// Makes `folder` hold just these files, leaving alone any names that start with a dot.
  void copy_to(const std::string& folder) const;

  [[nodiscard]] const std::map<std::string, File>& files() const { return files_; }
  [[nodiscard]] const File* find(const std::string& path) const;
  /// Those in `folder` ("src/") with one of these endings.
  [[nodiscard]] std::vector<std::string> paths(
      std::string_view folder, std::initializer_list<std::string_view> endings) const;
  /// The .lua files of src/ and view/.
  [[nodiscard]] std::vector<std::string> scripts() const;
  /// Whether it has scripts, and no C++ to compile.
  [[nodiscard]] bool is_lua_alone() const;
  [[nodiscard]] std::uint64_t hash() const;

private:
  [[nodiscard]] std::vector<std::string> list() const;
  void add(const std::string& path);
  void add_included(const std::string& includer);

  Job& job_;
  std::vector<std::string> listed_;
  std::map<std::string, File> files_;
};

/// The files at any depth in `root`/`below`, in order, as paths from `root`. It follows links, and
/// leaves out packages and names that start with a dot.
[[nodiscard]] std::vector<std::string> project_files(Disk& disk, const std::string& root,
                                                     const std::string& below);

}  // namespace tw::build
