#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <tuple>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/import_image/decode.hpp>
#include <tickwork/import_image/importers.hpp>
#include <tickwork/json/json_reader.hpp>
#include <tickwork/pack/cooked.hpp>
#include <tickwork/texture_asset/texture_asset.hpp>

#include "atlas_layout.hpp"

namespace tw {
namespace {

struct AtlasFrame {
  std::string name;
  ImageAsset image;
  IVec2 first;  ///< The part of the image that is kept.
  IVec2 size;
};

/// "run_02" is frame 2 of "run". The digits have no leading zeros, and the clip is empty if the
/// name ends in none.
std::pair<std::string_view, std::string_view> clip_and_digits(std::string_view name) {
  const std::size_t start = name.find_last_not_of("0123456789") + 1;
  if (start == name.size()) return {};
  std::string_view clip = name.substr(0, start);
  std::string_view digits = name.substr(start);
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
  while (!clip.empty() && std::string_view("_-./ ").find(clip.back()) != std::string_view::npos)
    clip.remove_suffix(1);
  return {clip, digits};
}

/// Leaves a clear pixel all round, into which a smooth sprite's edge can blend.
void trim_frame(AtlasFrame& frame) {
  IVec2 low = frame.size;
  IVec2 high;
  for (int y = 0; y < frame.size.y; ++y) {
    for (int x = 0; x < frame.size.x; ++x) {
      if (frame.image.pixels[(std::size_t{4} * ((y * frame.size.x) + x)) + 3] == 0) continue;
      low = {min(low.x, x), min(low.y, y)};
      high = {max(high.x, x), max(high.y, y)};
    }
  }
  frame.first = {max(min(low.x, high.x) - 1, 0), max(min(low.y, high.y) - 1, 0)};
  frame.size = IVec2{min(high.x + 2, frame.size.x), min(high.y + 2, frame.size.y)} - frame.first;
}

class AtlasCooker {
public:
  explicit AtlasCooker(Import& import) : import_(import) {}

  void cook(const Json& file) {
    ObjectReader reader(file, "an atlas", import_.problems());
    reader.integer("format", 1, 1, 1);
    trims_ = reader.boolean("trim", false);
    const Vec2 pivot = read_pivot(reader.optional("pivot"));
    const int ticks = reader.integer("ticks", 6, 1, 100'000);
    const auto clips = reader.object("clips");
    if (reader.required("images") != nullptr) {
      for (const Json& entry : reader.array("images")) add_entry(entry);
    }
    reader.refuse_unknown_keys();
    if (!import_.ok()) return;

    std::vector<IVec2> sizes;
    sizes.reserve(frames_.size());
    for (const AtlasFrame& frame : frames_) sizes.push_back(frame.size);
    const std::optional<AtlasLayout> layout = lay_out_atlas(sizes);
    if (frames_.empty())
      return refuse(file, "atlas.no_images", {"'images' is empty"}, "Name a folder or an image.");
    if (!layout) return refuse_size(file);
    SheetAsset sheet{.image = Name::intern(import_.name()), .clips = find_clips(ticks)};
    for (const JsonMember& clip : clips) adjust_clip(clip, sheet.clips);
    const ImageAsset image = paint(*layout, pivot, sheet);
    import_.add_output("image", write_cooked_image(image));
    import_.add_output("sheet", write_cooked(sheet));
    import_.set_fact("width", image.width);
    import_.set_fact("height", image.height);
    import_.set_fact("frames", frames_.size());
  }

private:
  void refuse(const Json& where, std::string_view code, TextPieces message, std::string remedy) {
    import_.report(error_at(where, std::string(code), concat(message), std::move(remedy)));
  }

  void refuse_size(const Json& where) {
    refuse(where, "atlas.too_large",
           {"the images do not fit in ", max_texture_side, " pixels a side"},
           "Split them between several atlases.");
  }

  Vec2 read_pivot(const Json* pivot) {
    if (pivot == nullptr) return {0.5F, 0.5F};
    const auto items = pivot->items();
    const auto is_near = [](const Json& item) {
      return item.is_number() && abs(item.as_float()) <= 100;
    };
    if (items.size() == 2 && std::ranges::all_of(items, is_near))
      return {items[0].as_float(), items[1].as_float()};
    import_.report(
        wrong_type(*pivot, "pivot", "two fractions of a frame's size, such as [0.5, 1]"));
    return {};
  }

  void add_entry(const Json& entry) {
    const Result<std::string_view> text = read_string(entry, "images");
    if (!text) return import_.report(text.error());
    const std::string path = import_.resolve(*text);
    if (import_.exists(path)) return add_frame(entry, path, file_name(path));
    const Importer* const images = &image_importer;
    bool found = false;
    for (const std::string& file : import_.list(path)) {
      if (find_importer({&images, 1}, file).importer == nullptr) continue;
      found = true;
      add_frame(entry, file, std::string_view(file).substr(path == "." ? 0 : path.size() + 1));
    }
    if (!found) {
      refuse(entry, "atlas.no_images",
             {"'", path, "' is neither an image nor a folder that has any"},
             "Give its path from this file's folder.");
    }
  }

  void add_frame(const Json& entry, const std::string& path, std::string_view relative) {
    if (area_ > max_area) return;
    Result<ImageAsset> image = import_.read(path).and_then(
        [&](const std::string& bytes) { return decode_image(bytes, path); });
    if (!image) return import_.report(image.error());
    const IVec2 size{image->width, image->height};
    AtlasFrame frame{
        std::string(relative.substr(0, relative.rfind('.'))), *std::move(image), {}, size};
    if (const auto [first, is_new] = paths_.try_emplace(frame.name, path); !is_new) {
      return refuse(
          entry, "atlas.duplicate_frame",
          {"'", path, "' and '", first->second, "' would both be the frame '", frame.name, "'"},
          "Rename one, or name the folder above them.");
    }
    if (trims_) trim_frame(frame);
    area_ += std::int64_t{frame.size.x} * frame.size.y;
    if (area_ > max_area) return refuse_size(entry);
    frames_.push_back(std::move(frame));
  }

  [[nodiscard]] std::vector<Clip> find_clips(int ticks) const {
    std::vector<std::tuple<std::string_view, std::size_t, std::string_view, int>> numbered;
    for (std::size_t index = 0; index < frames_.size(); ++index) {
      const auto [clip, digits] = clip_and_digits(frames_[index].name);
      if (!clip.empty())
        numbered.emplace_back(clip, digits.size(), digits, static_cast<int>(index));
    }
    std::ranges::sort(numbered);
    std::vector<Clip> clips;
    for (const auto& [name, digit_count, digits, frame] : numbered) {
      if (clips.empty() || clips.back().name.text() != name)
        clips.push_back({.name = Name::intern(name)});
      clips.back().steps.push_back({frame, ticks});
    }
    return clips;
  }

  void adjust_clip(const JsonMember& member, std::vector<Clip>& clips) {
    const auto clip = std::ranges::find(clips, Name::intern(member.key), &Clip::name);
    if (clip == clips.end()) {
      std::vector<std::string_view> names;
      names.reserve(clips.size());
      for (const Clip& each : clips) names.push_back(each.name.text());
      return refuse(member.value, "atlas.unknown_clip",
                    {"no images are named '", member.key, "' and a number"},
                    suggest_name(member.key, names));
    }
    ObjectReader reader(member.value, concat({"clip '", member.key, "'"}), import_.problems());
    clip->loops = reader.boolean("loop", true);
    const int ticks = reader.integer("ticks", clip->steps.front().ticks, 1, 100'000);
    for (ClipStep& step : clip->steps) step.ticks = ticks;
    reader.refuse_unknown_keys();
  }

  /// With no gaps, since drawing never reaches outside a frame.
  ImageAsset paint(const AtlasLayout& layout, Vec2 pivot, SheetAsset& sheet) const {
    ImageAsset atlas{.width = layout.size.x, .height = layout.size.y};
    atlas.pixels.resize(std::size_t{4} * atlas.width * atlas.height);
    const auto offset = [](const ImageAsset& image, IVec2 at) {
      return std::size_t{4} * ((at.y * image.width) + at.x);
    };
    for (std::size_t index = 0; index < frames_.size(); ++index) {
      const auto& [name, image, first, size] = frames_[index];
      const IVec2 corner = layout.corners[index];
      for (IVec2 row; row.y < size.y; ++row.y) {
        std::memcpy(&atlas.pixels[offset(atlas, corner + row)],
                    &image.pixels[offset(image, first + row)], std::size_t{4} * size.x);
      }
      sheet.frames.push_back({Name::intern(name),
                              Rect::from_corners(to_vec2(corner), to_vec2(corner + size)),
                              (to_vec2({image.width, image.height}) * pivot) - to_vec2(first)});
    }
    return atlas;
  }

  static constexpr std::int64_t max_area = std::int64_t{max_texture_side} * max_texture_side;

  Import& import_;
  bool trims_ = false;
  std::int64_t area_ = 0;
  std::vector<AtlasFrame> frames_;
  std::map<std::string, std::string> paths_;
};

void import_atlas(Import& import) {
  ObjectReader(import.settings(), "an atlas's import settings", import.problems())
      .refuse_unknown_keys();
  if (const std::optional<Json> file = import.read_source_json()) AtlasCooker(import).cook(*file);
}

constexpr std::array<std::string_view, 1> atlas_extensions{".atlas.json"};

}  // namespace

const Importer atlas_importer{.name = "atlas", .extensions = atlas_extensions, .run = import_atlas};

}  // namespace tw
