#include <algorithm>
#include <tuple>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/math/sort.hpp>
#include <tickwork/project/png.hpp>
#include <tickwork/project/project.hpp>

#include "asset_files.hpp"
#include "common_values.hpp"
#include "pool_file.hpp"
#include "settings_file.hpp"
#include "sheet_file.hpp"

namespace tw {
namespace {

constexpr std::size_t max_file_bytes = std::size_t{64} << 20U;
constexpr std::size_t max_pixel_bytes = std::size_t{2} << 30U;

bool is_font(std::string_view bytes) {
  return bytes.starts_with(std::string_view("\0\1\0\0", 4)) || bytes.starts_with("OTTO") ||
         bytes.starts_with("true") || bytes.starts_with("ttcf");
}

class ProjectLoader {
public:
  ProjectLoader(FileSystem& files, std::string_view folder) : files_(files), folder_(folder) {}

  /// False if it could not be read, so that nothing says which files are assets.
  bool load_settings() {
    if (!files_.exists(place_of("project.json"))) {
      report_no_project();
      return false;
    }
    const std::string folder = normal_path(folder_);
    if (!folder.ends_with('.')) content_.settings.name = file_name(folder);
    const std::optional<Json> file = read_json("project.json");
    if (file) ignored_ = read_settings_file(*file, content_, problems_);
    return file.has_value();
  }

  void load_assets() {
    assets_ = find_asset_files(files_, folder_, ignored_, problems_);
    // Sheets last, since they measure their images.
    for (const bool sheets : {false, true}) {
      for (const AssetFile& asset : assets_) {
        if ((asset.kind == AssetKind::sheet) != sheets) continue;
        const std::size_t known_problems = problems_.size();
        load(asset);
        for (Diagnostic& problem : std::span(problems_).subspan(known_problems)) {
          problem.asset = asset.name.text();
        }
      }
    }
    check_start_scene();
  }

  LoadedProject finish() && {
    tw::sort(problems_, [](const Diagnostic& left, const Diagnostic& right) {
      return std::tie(left.place.file, left.place.line, left.place.column) <
             std::tie(right.place.file, right.place.line, right.place.column);
    });
    return {.content = std::move(content_), .diagnostics = std::move(problems_)};
  }

private:
  [[nodiscard]] std::string place_of(std::string_view path) const {
    return join_path(folder_, path);
  }

  [[nodiscard]] bool is_listed(AssetKind kind, Name name) const {
    return std::ranges::any_of(
        assets_, [&](const AssetFile& asset) { return asset.kind == kind && asset.name == name; });
  }

  void report_no_project() {
    const FileKind kind = files_.info(folder_).kind;
    std::string_view cause = "the folder has no project.json";
    if (kind == FileKind::missing) cause = "there is no such folder";
    if (kind == FileKind::file) cause = "it is a file";
    problems_.push_back({.code = "project.missing",
                         .message = concat({"this is not a project: ", cause}),
                         .remedy = "Name the folder that holds the game's project.json.",
                         .place = {.file = folder_}});
  }

  std::optional<std::string> read(std::string_view path) {
    return report(files_.read(place_of(path), max_file_bytes), problems_);
  }

  std::optional<Json> read_json(std::string_view path) {
    const std::optional<std::string> text = read(path);
    return text ? report(parse_json(*text, place_of(path)), problems_) : std::nullopt;
  }

  void load(const AssetFile& asset) {
    if (asset.kind == AssetKind::image) {
      load_image(asset);
    } else if (asset.kind == AssetKind::font) {
      load_font(asset);
    } else if (std::optional<Json> json = read_json(asset.path)) {
      add_json(asset, *std::move(json));
    }
  }

  void add_json(const AssetFile& asset, Json json) {
    if (asset.kind == AssetKind::scene) {
      content_.add_scene(asset.name, std::move(json));
    } else if (asset.kind == AssetKind::prefab) {
      content_.add_prefab(asset.name, std::move(json));
    } else if (asset.kind == AssetKind::data) {
      content_.add_data(asset.name, std::move(json));
    } else if (asset.kind == AssetKind::sheet) {
      add_sheet(asset, json);
    } else if (std::vector<Name> cycle = read_pool_file(json, problems_); !cycle.empty()) {
      content_.add_pool({asset.name, std::move(cycle)});
    }
  }

  void load_image(const AssetFile& asset) {
    const auto bytes = pixel_bytes_ <= max_pixel_bytes ? read(asset.path) : std::nullopt;
    if (!bytes) return;
    auto image = report(decode_png(bytes_of(*bytes), place_of(asset.path)), problems_);
    if (!image) return;
    pixel_bytes_ += image->pixels.size();
    if (pixel_bytes_ > max_pixel_bytes) {
      problems_.push_back({.code = "project.too_large",
                           .message = "with this one, the project's images need more than 2 GB",
                           .remedy = "Add those that the game does not use to 'ignore'.",
                           .place = {.file = place_of(asset.path)}});
    }
    image->name = asset.name;
    content_.add_image(*std::move(image));
  }

  void load_font(const AssetFile& asset) {
    const std::optional<std::string> text = read(asset.path);
    if (!text) return;
    if (!is_font(*text)) {
      problems_.push_back({.code = "font.not_a_font",
                           .message = "this is not a TrueType or OpenType font",
                           .remedy = "Convert it, or restore it from version control.",
                           .place = {.file = place_of(asset.path)}});
      return;
    }
    const auto bytes = bytes_of(*text);
    content_.add_font({asset.name, {bytes.begin(), bytes.end()}});
  }

  /// Null if the image is missing or broken, which has then been reported.
  const ImageAsset* image_of_sheet(const AssetFile& sheet, const Json& file) {
    std::string path = concat({sheet.name, ".png"});
    const Json* named = file.find("image");
    if (named != nullptr) {
      const std::optional<Name> given = report(read_name(*named, "image"), problems_);
      if (!given) return nullptr;
      std::string relative(given->text());
      std::ranges::replace(relative, '\\', '/');
      path = normal_path(join_path(parent_path(sheet.path), relative));
    }
    const std::optional<AssetFile> image = classify_file(path);
    if (image && image->kind == AssetKind::image) {
      const ImageAsset* loaded = content_.image(image->name);
      if (loaded != nullptr || is_listed(AssetKind::image, image->name)) return loaded;
      // An image beside project.json becomes an asset when a sheet asks for it.
      if (parent_path(path) == "." && files_.exists(place_of(path))) {
        load_image(*image);
        return content_.image(image->name);
      }
    }
    problems_.push_back(
        error_at(named != nullptr ? *named : file, "sheet.missing_image",
                 concat({"the sheet's image '", path, "' is not in the project"}),
                 "Add that PNG, or give its path from the sheet's folder as 'image'."));
    return nullptr;
  }

  void add_sheet(const AssetFile& asset, const Json& file) {
    const ImageAsset* image = image_of_sheet(asset, file);
    if (image == nullptr) return;
    SheetAsset sheet = read_sheet_file(file, *image, problems_);
    sheet.name = asset.name;
    if (!sheet.frames.empty()) content_.add_sheet(std::move(sheet));
  }

  void check_start_scene() {
    const Name scene = content_.settings.start_scene;
    if (scene.empty() || is_listed(AssetKind::scene, scene)) return;
    problems_.push_back({.code = "project.missing_scene",
                         .message = concat({"there is no scene named '", scene, "'"}),
                         .remedy = content_.scenes().empty()
                                       ? concat({"Add the file ", scene, ".scene.json."})
                                       : content_.suggest(AssetKind::scene, scene.text()),
                         .place = content_.settings.start_scene_place});
  }

  FileSystem& files_;
  std::string folder_;
  Content content_;
  Diagnostics problems_;
  std::vector<std::string> ignored_;
  std::vector<AssetFile> assets_;
  std::size_t pixel_bytes_ = 0;
};

}  // namespace

LoadedProject load_project(FileSystem& files, std::string_view folder) {
  ProjectLoader loader(files, folder);
  if (loader.load_settings()) loader.load_assets();
  return std::move(loader).finish();
}

LoadedProject load_project_settings(FileSystem& files, std::string_view folder) {
  ProjectLoader loader(files, folder);
  loader.load_settings();
  return std::move(loader).finish();
}

}  // namespace tw
