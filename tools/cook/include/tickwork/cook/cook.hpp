#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/diagnostic.hpp>
#include <tickwork/files/file_system.hpp>

namespace tw {

struct Importer;

/// Text that is cooked in place of a file's own.
struct UnsavedFile {
  std::string path;  ///< From the project's folder.
  std::string text;
};

struct CookRequest {
  std::string project;  ///< Its folder. Places in diagnostics start with this.
  /// Where the cooker remembers the last cook. The caller keeps two cooks from using one at once.
  std::string work_folder;
  /// Any number of cooks may share one. Empty for $TICKWORK_ASSET_CACHE, or else
  /// <project>/.tickwork/cache.
  std::string cache_folder;
  /// 0 for $TICKWORK_ASSET_CACHE_MB, or else 4 GiB.
  std::uint64_t cache_limit_bytes = 0;

  std::string profile = "baseline";
  std::string start_scene;         ///< Replaces the project's, unless it is empty.
  std::vector<std::string> roots;  ///< Names or patterns to ship, besides the project's own.
  std::vector<UnsavedFile> unsaved;

  bool by_content = false;  ///< Trusts no file's size and time. For release builds.
  bool clean = false;       ///< Reads and writes no cache, and runs every step.
  /// For checking: also cooks what no root reaches, and lets all three steps be taken despite
  /// errors, leaving out what failed.
  bool everything = false;
  bool write_ids = true;  ///< Keeps the project's assets.lock up to date.
  int parallel = 0;       ///< How many importers run at once; 0 for one on each core.
};

struct CookProgress {
  std::size_t done = 0;
  std::size_t total = 0;  ///< Of the imports that must run. It may grow.
  std::string_view name;  ///< The source that was finished last.
};

struct CookTools {
  /// Must lead to the real disk, which importers read by themselves.
  FileSystem* files = &real_file_system();
  std::vector<const Importer*> importers;  ///< Empty for all of the engine's.
  /// A program that calls `run_import_worker` with the same importers. Empty for the tickwork-cook
  /// beside this program.
  std::vector<std::string> worker_command;
  std::stop_token cancel;
  std::function<void(const CookProgress&)> on_progress;  ///< From any thread, one call at a time.
};

struct CookStep {
  std::string_view kind;  ///< "cook", "shader", or "package" for a pack.
  std::string name;       ///< The source's path, or the pack's file name.
  bool ran = false;
  std::string reason;
  std::uint64_t input_hash = 0;
  std::int64_t duration_us = 0;
  std::string output;  ///< All that its child process printed.
  bool failed = false;
};

struct CookToolVersion {
  std::string name;
  std::string version;
};

struct CookReport {
  std::vector<CookStep> steps;
  Diagnostics diagnostics;  ///< Each of the three steps only adds to the end.
  std::vector<CookToolVersion> tools;
  std::string game_name;
  std::uint64_t revision = 0;  ///< Of the inputs that were frozen, known after `plan`.
  /// Of all that `stage` writes, known after `cook`. While it is the same, so are those files.
  std::uint64_t content_hash = 0;
  bool cancelled = false;
};

/// One cook of a project. Call the three steps in order, and stop at the first that gives false.
class Cook {
public:
  explicit Cook(CookRequest request, CookTools tools = {});
  ~Cook();
  Cook(const Cook&) = delete;
  Cook& operator=(const Cook&) = delete;

  /// Finds what the roots reach, reports every problem that needs no real work to find, and freezes
  /// the inputs. A later edit either does not reach this cook, or ends it with
  /// "cook.input_changed".
  [[nodiscard]] bool plan();
  /// Runs the importers that must run, and makes the packs and the manifest in the work folder.
  [[nodiscard]] bool cook();
  /// Fills `folder`, which is new or empty, with what a player's `--content` takes.
  [[nodiscard]] bool stage(std::string_view folder);

  [[nodiscard]] const CookReport& report() const;
  /// The full paths of the folders that it listed and the files that it read.
  [[nodiscard]] std::vector<std::string> inputs() const;

  /// After `plan`, even one that failed: the chain from a root to the asset with this name, path or
  /// ID, or an error that says why it is not shipped.
  struct Link {
    std::string name;
    std::string path;
    std::string id;
    std::string reason;  ///< "the start-up scene", "named by scenes/main"
    Place place;         ///< Of the reference.
  };
  [[nodiscard]] Result<std::vector<Link>> why(std::string_view asset) const;

private:
  class Run;
  std::unique_ptr<Run> run_;
};

/// True if both files are packs, and state the same checksum. It reads only their headers.
[[nodiscard]] bool is_same_pack(const std::string& first, const std::string& second);

/// Checks every byte of a folder that `stage` filled against its index, and that the manifest is of
/// the same build.
[[nodiscard]] Result<> verify_content(FileSystem& files, std::string_view folder);

}  // namespace tw
