#include <array>

#include <tickwork/core/fault.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/importer/lone_import.hpp>
#include <tickwork/importers/importers.hpp>
#include <tickwork/pack/kinds.hpp>
#include <tickwork/render/renderer.hpp>

#include "subject.hpp"
#include "window_loop.hpp"

namespace tw {
namespace preview {
namespace {

struct ShownKind {
  std::string_view kind;
  MakeSubject* make;
};

/// The first that a file gives is shown: so a map, and not its images.
constexpr std::array shown_kinds = {
    ShownKind{"model", make_model_subject},
    ShownKind{"tile_map", make_map_subject},
    ShownKind{"image", make_image_subject},
    ShownKind{"texture", make_texture_subject},
};

/// A file's own asset has a shorter name than its parts.
const CookedOutput* main_output(std::span<const CookedOutput> outputs, std::string_view kind) {
  const CookedOutput* found = nullptr;
  for (const CookedOutput& output : outputs) {
    if (output.kind == kind && (found == nullptr || output.name.size() < found->name.size()))
      found = &output;
  }
  return found;
}

IVec2 picture_size(IVec2 natural) {
  constexpr float largest_side = 4096;
  const float scale = min(largest_side / static_cast<float>(max(natural.x, natural.y)), 1.0F);
  return floor_to_int(max(to_vec2(natural) * scale, {1, 1}));
}

}  // namespace

void look_at_area(Drawing& drawing, Rect area, const Viewpoint& viewpoint) {
  const Vec2 view_size = to_vec2(drawing.output_size());
  const float fit = min(view_size.x / area.width, view_size.y / area.height);
  drawing.set_camera({.position = area.center() - (viewpoint.panned / fit),
                      .zoom = fit * viewpoint.zoom,
                      .view_size = view_size});
}

}  // namespace preview

struct Preview::State {
  std::string path;
  PreviewOptions options;
  ImportResult imported;
  Content content;
  std::optional<Drawing> drawing;
  std::unique_ptr<preview::Subject> subject;

  void load() {
    for (const CookedOutput& output : imported.outputs) {
      const Result<> added =
          add_cooked(content, output.kind, Name::intern(output.name), output.bytes);
      if (!added) throw Fault(added.error());
    }
    for (const auto& [kind, make] : preview::shown_kinds) {
      if (const CookedOutput* output = preview::main_output(imported.outputs, kind)) {
        subject = make(content, Name::intern(output->name), options);
        return;
      }
    }
  }

  const Drawing& compose(IVec2 size, const preview::Viewpoint& viewpoint) {
    content.settings.view_size = size = {max(size.x, 1), max(size.y, 1)};
    if (!drawing) {
      // What has to shrink a lot to fit is better seen smoothed.
      const IVec2 natural = subject->natural_size();
      content.settings.pixel_art = natural.x <= 2 * size.x && natural.y <= 2 * size.y;
      drawing.emplace(content);
    }
    drawing->begin(size);
    subject->draw(*drawing, viewpoint);
    return *drawing;
  }

  template <class Job>
  auto showing(Job job) -> decltype(job()) {
    if (subject == nullptr) {
      return failure({.code = "preview.nothing_to_show",
                      .message = "this file has no picture",
                      .remedy = "Only images, maps and models have one.",
                      .place = {.file = path}});
    }
    try {
      return job();
    } catch (const Fault& fault) {
      return failure(fault.diagnostic());
    }
  }
};

Preview::Preview(std::string_view path, PreviewOptions options)
    : state_(std::make_unique<State>()) {
  state_->path = path;
  state_->options = std::move(options);
  state_->imported = import_with_references(all_importers(), real_file_system(), path);
  try {
    if (state_->imported.ok()) state_->load();
  } catch (const Fault& fault) {
    state_->imported.diagnostics.push_back(fault.diagnostic());
  }
  state_->imported.outputs = {};
}

Preview::~Preview() = default;

const Diagnostics& Preview::diagnostics() const { return state_->imported.diagnostics; }
const Json& Preview::facts() const { return state_->imported.facts; }
bool Preview::can_be_shown() const { return state_->subject != nullptr; }

Result<ImageAsset> Preview::picture() {
  return state_->showing([&]() -> Result<ImageAsset> {
    const IVec2 size =
        state_->options.size.value_or(preview::picture_size(state_->subject->natural_size()));
    const Drawing& drawing = state_->compose(size, {.seconds = state_->options.seconds});
    return Renderer::create().and_then(
        [&](Renderer renderer) { return renderer.capture(drawing); });
  });
}

Result<> Preview::show_in_window(const std::function<bool()>& keep_going) {
  return state_->showing([&] {
    return preview::run_window(
        {.title = std::string(file_name(state_->path)), .size = state_->options.size},
        [&](IVec2 size, const preview::Viewpoint& viewpoint) -> const Drawing& {
          return state_->compose(size, viewpoint);
        },
        keep_going);
  });
}

}  // namespace tw
