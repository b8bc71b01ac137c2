#include "asset_files.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>

#include "common_values.hpp"

namespace tw {
namespace {

constexpr int max_folder_depth = 24;
constexpr int max_entries = 100'000;

struct Extension {
  std::string_view text;
  AssetKind kind;
};

constexpr std::array extensions = {
    Extension{".scene.json", AssetKind::scene}, Extension{".prefab.json", AssetKind::prefab},
    Extension{".sheet.json", AssetKind::sheet}, Extension{".pool.json", AssetKind::pool},
    Extension{".json", AssetKind::data},        Extension{".png", AssetKind::image},
    Extension{".ttf", AssetKind::font},         Extension{".otf", AssetKind::font}};

constexpr std::array<std::string_view, 9> reserved_folders = {
    "src", "view", "test", "tests", "bench", "tools", "docs", "saves", "build"};

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lowered;
}

class AssetFinder {
public:
  AssetFinder(FileSystem& files, std::string_view root, std::span<const std::string> ignored,
              Diagnostics& problems)
      : files_(files), root_(root), ignored_(ignored), problems_(problems) {}

  std::vector<AssetFile> find() && {
    visit("", 0);
    return std::move(found_);
  }

private:
  /// False once a limit has ended the search.
  bool visit(const std::string& folder, int depth) {
    const std::string place = depth == 0 ? std::string(root_) : join_path(root_, folder);
    const auto entries = report(files_.list(place), problems_).value_or(std::vector<FileInfo>{});
    entry_count_ += static_cast<int>(entries.size());
    if (depth > max_folder_depth || entry_count_ > max_entries) {
      problems_.push_back(
          {.code = "project.too_large",
           .message = concat({"the project has more than ", max_entries,
                              " files, or folders more than ", max_folder_depth, " deep"}),
           .remedy = "Look for a link that leads in a circle, or add what is not "
                     "an asset to 'ignore' in project.json.",
           .place = {.file = place}});
      return false;
    }
    for (const FileInfo& entry : entries) {
      const std::string path = join_path(folder, entry.name);
      if (entry.name.starts_with('.') || std::ranges::count(ignored_, path) != 0) continue;
      if (entry.kind == FileKind::folder) {
        if (std::ranges::count(reserved_folders, path) == 0 && !visit(path, depth + 1))
          return false;
      } else if (entry.kind != FileKind::other) {
        consider(path, depth == 0);
      }
    }
    return true;
  }

  void consider(const std::string& path, bool at_top) {
    std::optional<AssetFile> asset = classify_file(path);
    if (!asset || (at_top && (asset->kind == AssetKind::data || asset->kind == AssetKind::image))) {
      return;
    }
    // Without case, because on Windows the two would be one file.
    const auto [first, is_new] =
        paths_.try_emplace({asset->kind, lower_case(asset->name.text())}, path);
    if (is_new) {
      found_.push_back(*std::move(asset));
      return;
    }
    problems_.push_back(
        {.code = "project.duplicate_asset",
         .message = concat({"this has the same name as '", first->second, "'"}),
         .remedy = "Rename one, so that they differ by more than case or extension.",
         .place = {.file = join_path(root_, path)},
         .asset = std::string(asset->name.text())});
  }

  FileSystem& files_;
  std::string_view root_;
  std::span<const std::string> ignored_;
  Diagnostics& problems_;
  std::vector<AssetFile> found_;
  std::map<std::pair<AssetKind, std::string>, std::string> paths_;
  int entry_count_ = 0;
};

}  // namespace

std::optional<AssetFile> classify_file(std::string_view path) {
  const std::string lowered = lower_case(path);
  for (const Extension& extension : extensions) {
    if (!lowered.ends_with(extension.text)) continue;
    return AssetFile{.kind = extension.kind,
                     .name = Name::intern(path.substr(0, path.size() - extension.text.size())),
                     .path = std::string(path)};
  }
  return std::nullopt;
}

std::vector<AssetFile> find_asset_files(FileSystem& files, std::string_view folder,
                                        std::span<const std::string> ignored,
                                        Diagnostics& problems) {
  return AssetFinder(files, folder, ignored, problems).find();
}

}  // namespace tw
