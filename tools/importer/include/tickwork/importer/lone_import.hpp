#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <tickwork/importer/importer.hpp>

// Importing in this process, with no project and no cache: for tests and `preview`.

namespace tw {

class FileSystem;

/// Reads paths as they are, from `folder`.
class FolderFiles : public SourceFiles {
public:
  FolderFiles(FileSystem& files, std::string folder) : files_(files), folder_(std::move(folder)) {}

  [[nodiscard]] Result<std::string> read(std::string_view path) override;
  [[nodiscard]] bool exists(std::string_view path) override;
  [[nodiscard]] std::vector<std::string> list(std::string_view folder) override;

private:
  FileSystem& files_;
  std::string folder_;
};

struct LoneOptions {
  Json settings = Json::object();
  CookTarget target;
};

/// Imports the file at `path`, whose name is that path without the extension.
[[nodiscard]] ImportResult import_alone(const Importer& importer, FileSystem& files,
                                        std::string_view path, const LoneOptions& options = {});

/// Also imports the files that it refers to, such as a map's images, and adds their outputs and
/// problems after its own. The facts are its own.
[[nodiscard]] ImportResult import_with_references(Importers importers, FileSystem& files,
                                                  std::string_view path,
                                                  const LoneOptions& options = {});

}  // namespace tw
