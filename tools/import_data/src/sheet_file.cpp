#include "sheet_file.hpp"

#include <array>
#include <string>

#include <tickwork/core/text.hpp>
#include <tickwork/importer/importer.hpp>
#include <tickwork/project/common_values.hpp>

namespace tw {
namespace {

constexpr std::size_t max_frames = 65536;
constexpr std::size_t max_clips = 4096;
constexpr std::size_t max_clip_steps = 4096;
constexpr int max_step_ticks = 100'000;
constexpr int default_step_ticks = 6;

Result<Vec2> read_pivot(const Json& value) {
  const auto items = value.items();
  if (items.size() == 2 && items[0].is_number() && items[1].is_number()) {
    const Vec2 pivot{items[0].as_float(), items[1].as_float()};
    if (is_finite(pivot.x) && is_finite(pivot.y)) return pivot;
  }
  return failure(wrong_type(value, "pivot", "two numbers, [x, y]"));
}

class SheetReader {
public:
  SheetReader(const ImageAsset& image, Diagnostics& problems)
      : image_(image), problems_(problems), sheet_{.image = image.name} {}

  SheetAsset read(const Json& file) && {
    const std::size_t known_problems = problems_.size();
    ObjectReader reader(file, "a sheet", problems_);
    if (!read_format(reader, problems_)) return {};
    reader.optional("image");
    if (const Json* pivot = reader.optional("pivot"))
      pivot_ = report(read_pivot(*pivot), problems_);
    if (const Json* grid = reader.optional("grid")) read_grid(*grid);
    for (const JsonMember& frame : within(reader, "frames", max_frames)) read_frame(frame);
    frames_are_known_ = problems_.size() == known_problems;
    if (sheet_.frames.empty()) add_frame({}, {0, 0, image_.width, image_.height}, pivot_);
    for (const JsonMember& clip : within(reader, "clips", max_clips)) read_clip(clip);
    reader.refuse_unknown_keys();
    return std::move(sheet_);
  }

private:
  bool succeeded(const Result<>& result) {
    if (!result) problems_.push_back(result.error());
    return result.has_value();
  }

  bool within(const Json& value, std::string_view what, std::size_t count, std::size_t limit) {
    if (count <= limit) return true;
    problems_.push_back(error_at(
        value, "sheet.too_large",
        concat({"there are ", count, " ", what, ", and the limit is ", limit}), "Use fewer."));
    return false;
  }

  std::span<const JsonMember> within(ObjectReader& reader, std::string_view key,
                                     std::size_t limit) {
    const auto members = reader.object(key);
    const bool fits = members.empty() || within(*reader.optional(key), key, members.size(), limit);
    return fits ? members : std::span<const JsonMember>{};
  }

  void refuse_outside(const Json& value, std::string_view what) {
    problems_.push_back(error_at(value, "sheet.outside_image",
                                 concat({what, " does not fit in '", image_.name, "', which is ",
                                         image_.width, " by ", image_.height, " pixels"}),
                                 "Correct the numbers, or the image."));
  }

  void add_frame(Name name, std::array<int, 4> rect, std::optional<Vec2> pivot) {
    const Vec2 corner = to_vec2({rect[0], rect[1]});
    const Vec2 size = to_vec2({rect[2], rect[3]});
    sheet_.frames.push_back({name, {corner.x, corner.y, size.x, size.y}, pivot.value_or(size / 2)});
  }

  void read_grid(const Json& grid) {
    ObjectReader reader(grid, "'grid'", problems_);
    const Json* size = reader.required("size");
    const int margin = reader.integer("margin", 0, 0, max_source_image_side);
    const int spacing = reader.integer("spacing", 0, 0, max_source_image_side);
    reader.refuse_unknown_keys();
    std::array<int, 2> cell{};
    if (size == nullptr ||
        !succeeded(read_ints(*size, "size", "[width, height]", 1, max_source_image_side, cell))) {
      return;
    }
    // Sheets often lack the margin on their far sides, so only the near one is required.
    const int columns = (image_.width - margin + spacing) / (cell[0] + spacing);
    const int rows = (image_.height - margin + spacing) / (cell[1] + spacing);
    if (columns < 1 || rows < 1) {
      refuse_outside(*size, "even one cell");
      return;
    }
    const int cell_count = columns * rows;
    if (!within(*size, "cells", static_cast<std::size_t>(cell_count), max_frames)) return;
    for (int index = 0; index < cell_count; ++index) {
      add_frame({},
                {margin + (index % columns * (cell[0] + spacing)),
                 margin + (index / columns * (cell[1] + spacing)), cell[0], cell[1]},
                pivot_);
    }
  }

  void read_frame(const JsonMember& member) {
    const std::string what = concat({"frame '", member.key, "'"});
    ObjectReader reader(member.value, what, problems_);
    const auto name = report(read_name(member, "frames"), problems_);
    const Json* place = reader.required("rect");
    const Json* pivot = reader.optional("pivot");
    reader.refuse_unknown_keys();
    std::array<int, 4> rect{};
    if (!name || place == nullptr ||
        !succeeded(
            read_ints(*place, "rect", "[x, y, width, height]", 0, max_source_image_side, rect))) {
      return;
    }
    if (rect[0] + rect[2] > image_.width || rect[1] + rect[3] > image_.height) {
      refuse_outside(*place, what);
    }
    add_frame(*name, rect, pivot != nullptr ? report(read_pivot(*pivot), problems_) : pivot_);
  }

  [[nodiscard]] Result<std::int64_t> find_frame(const Json& frame) const {
    if (!frame.is_string()) {
      return read_int(frame, "frames", 0, static_cast<std::int64_t>(sheet_.frames.size()) - 1);
    }
    const int index = sheet_.frame_index(Name::intern(frame.as_string()));
    if (index >= 0) return index;
    std::vector<std::string_view> names;
    for (const SheetFrame& known : sheet_.frames) {
      if (!known.name.empty()) names.push_back(known.name.text());
    }
    return failure(error_at(frame, "sheet.unknown_frame",
                            concat({"the sheet has no frame named '", frame.as_string(), "'"}),
                            names.empty() ? "Give a cell by its number, without quotes."
                                          : suggest_name(frame.as_string(), names)));
  }

  void read_durations(const Json& ticks, Clip& clip) {
    if (ticks.is_array() && ticks.size() != clip.steps.size()) {
      problems_.push_back(error_at(ticks, "sheet.bad_clip",
                                   concat({"clip '", clip.name, "' has ", clip.steps.size(),
                                           " frames, but ", ticks.size(), " durations"}),
                                   "Give one number for all frames, or one for each."));
      return;
    }
    for (std::size_t index = 0; index < clip.steps.size(); ++index) {
      const Json& value = ticks.is_array() ? ticks.at(index) : ticks;
      const auto duration = report(read_int(value, "ticks", 1, max_step_ticks), problems_);
      if (!duration) return;
      clip.steps[index].ticks = static_cast<int>(*duration);
    }
  }

  void read_clip(const JsonMember& member) {
    ObjectReader reader(member.value, concat({"clip '", member.key, "'"}), problems_);
    Clip clip{.name = report(read_name(member, "clips"), problems_).value_or(Name{}),
              .loops = reader.boolean("loop", true)};
    const Json* frames = reader.required("frames");
    const Json* ticks = reader.optional("ticks");
    reader.refuse_unknown_keys();
    if (frames == nullptr || !within(*frames, "frames", frames->size(), max_clip_steps)) return;
    if (frames->items().empty()) {
      problems_.push_back(wrong_type(*frames, "frames", "a list of at least one frame"));
      return;
    }
    for (const Json& frame : frames->items()) {
      const auto index = frames_are_known_ ? report(find_frame(frame), problems_) : std::nullopt;
      clip.steps.push_back({static_cast<int>(index.value_or(0)), default_step_ticks});
    }
    if (ticks != nullptr) read_durations(*ticks, clip);
    sheet_.clips.push_back(std::move(clip));
  }

  const ImageAsset& image_;
  Diagnostics& problems_;
  SheetAsset sheet_;
  std::optional<Vec2> pivot_;
  /// With a broken grid, every frame of every clip would be reported too.
  bool frames_are_known_ = false;
};

}  // namespace

SheetAsset read_sheet_file(const Json& file, const ImageAsset& image, Diagnostics& problems) {
  return SheetReader(image, problems).read(file);
}

}  // namespace tw
