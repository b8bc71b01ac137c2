#pragma once

#include <memory>
#include <string>
#include <vector>

#include <tickwork/files/file_system.hpp>

#include "document.hpp"

namespace tw::editing {

/// One document's unsaved state, on disk: a line with all of it, and a line for each later step.
class Journal {
public:
  /// The next `commit` writes this node.
  void note(const std::string& id, const NodeState& state);
  [[nodiscard]] Result<> commit(FileSystem& files, const std::string& folder,
                                const std::string& path, const Document& document,
                                std::uint64_t disk_hash);
  void discard(FileSystem& files);

private:
  std::string file_;
  std::unique_ptr<FileWriter> writer_;
  Json step_ = Json::array();
};

/// What a journal that an earlier program left holds.
struct Recovery {
  std::string file;
  std::string path;
  std::uint64_t disk_hash = 0;  ///< Of the text that the edits were made to.
  std::unique_ptr<Document> document;
};

/// A last line that was cut short is left out. A journal that cannot be read is passed over.
[[nodiscard]] std::vector<Recovery> read_journals(FileSystem& files, const std::string& folder);

[[nodiscard]] std::string random_id();

}  // namespace tw::editing
