#pragma once

#include <string>
#include <string_view>

#include <tickwork/actions/bindings.hpp>
#include <tickwork/audio/soundscape.hpp>
#include <tickwork/files/file_system.hpp>

namespace tw::window {

/// What one user keeps for one game: their bindings, volumes, quick save and screenshots.
class UserFiles {
public:
  /// If there is no `folder`, each attempt to write gives the reason.
  UserFiles(FileSystem& files, Result<std::string> folder)
      : files_(files), folder_(std::move(folder)) {}

  /// Makes the folder if it is missing.
  [[nodiscard]] Result<std::string> path_of(std::string_view name);

  /// Gives warnings. Having no file is none.
  [[nodiscard]] Diagnostics read_bindings(Bindings& bindings);
  /// If the old file could not all be read, it is first renamed to bindings.json.old.
  [[nodiscard]] Result<> write_bindings(const Bindings& bindings);
  /// These two do the same for volumes.json.
  [[nodiscard]] Diagnostics read_volumes(Soundscape& sound);
  [[nodiscard]] Result<> write_volumes(const Soundscape& sound);
  /// Gives the path, which is one that was free.
  [[nodiscard]] Result<std::string> write_screenshot(std::string_view png);

private:
  [[nodiscard]] Result<> replace(std::string_view name, std::string_view text, bool& was_damaged);

  FileSystem& files_;
  Result<std::string> folder_;
  bool bindings_were_damaged_ = false;
  bool volumes_were_damaged_ = false;
};

}  // namespace tw::window
