#include <climits>
#include <cmath>

#include <tickwork/pack/cooked.hpp>

#include "malformed.hpp"

namespace tw {
namespace {

float finite_float(ByteCursor& cursor) {
  const auto value = cursor.plain<float>();
  if (!std::isfinite(value)) cursor.refuse();
  return value;
}

SheetFrame read_frame(ByteCursor& cursor) {
  // Braces evaluate from left to right.
  return {.name = Name::intern(cursor.text()),
          .rect = {finite_float(cursor), finite_float(cursor), finite_float(cursor),
                   finite_float(cursor)},
          .pivot = {finite_float(cursor), finite_float(cursor)}};
}

Clip read_clip(ByteCursor& cursor, std::size_t frame_count) {
  Clip clip{.name = Name::intern(cursor.text()), .loops = cursor.varint(1) != 0};
  clip.steps.resize(cursor.count(2));
  std::int64_t length_ticks = 0;
  for (ClipStep& step : clip.steps) {
    step.frame = static_cast<int>(cursor.varint(frame_count - 1));
    step.ticks = static_cast<int>(cursor.varint(INT_MAX));
    length_ticks += step.ticks;
    if (step.ticks == 0) cursor.refuse();
  }
  if (length_ticks == 0 || length_ticks > INT_MAX) cursor.refuse();
  return clip;
}

}  // namespace

std::string write_cooked(const SheetAsset& sheet) {
  std::string out;
  put_text(out, sheet.image.text());
  put_varint(out, sheet.frames.size());
  for (const SheetFrame& frame : sheet.frames) {
    put_text(out, frame.name.text());
    put_plain(out, frame.rect);
    put_plain(out, frame.pivot);
  }
  put_varint(out, sheet.clips.size());
  for (const Clip& clip : sheet.clips) {
    put_text(out, clip.name.text());
    put_varint(out, clip.loops ? 1 : 0);
    put_varint(out, clip.steps.size());
    for (const ClipStep& step : clip.steps) {
      put_varint(out, static_cast<std::uint64_t>(step.frame));
      put_varint(out, static_cast<std::uint64_t>(step.ticks));
    }
  }
  return out;
}

Result<SheetAsset> read_cooked_sheet(Name name, std::string_view bytes) {
  ByteCursor cursor(bytes);
  SheetAsset sheet{.name = name, .image = Name::intern(cursor.text())};
  sheet.frames.resize(cursor.count(sizeof(Rect) + sizeof(Vec2)));
  if (sheet.frames.empty()) cursor.refuse();
  for (SheetFrame& frame : sheet.frames) frame = read_frame(cursor);
  sheet.clips.resize(cursor.count(4));
  for (Clip& clip : sheet.clips) clip = read_clip(cursor, sheet.frames.size());
  return if_read_whole(cursor, "sheet", std::move(sheet));
}

std::string write_cooked(const PoolAsset& pool) {
  std::string out;
  put_varint(out, pool.cycle.size());
  for (const Name outcome : pool.cycle) put_text(out, outcome.text());
  return out;
}

Result<PoolAsset> read_cooked_pool(Name name, std::string_view bytes) {
  ByteCursor cursor(bytes);
  PoolAsset pool{.name = name, .cycle = std::vector<Name>(cursor.count())};
  if (pool.cycle.empty()) cursor.refuse();
  for (Name& outcome : pool.cycle) outcome = Name::intern(cursor.text());
  return if_read_whole(cursor, "pool", std::move(pool));
}

}  // namespace tw
