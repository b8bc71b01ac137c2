#include <array>

#include <tickwork/editor_content/project_content.hpp>
#include <tickwork/editor_content/thumbnails.hpp>
#include <tickwork/editor_stage/asset_entity.hpp>
#include <tickwork/editor_stage/picking.hpp>
#include <tickwork/editor_stage/stage_picture.hpp>

#include "one_per_editor.hpp"

namespace tw::editor {
namespace {

/// Leaves time for a frame between two pictures.
constexpr double pause_seconds = 0.004;
constexpr std::size_t most_kept = 1000;
/// A larger scene would hold the editor up for too long.
constexpr std::size_t most_scene_entities = 5000;

std::optional<Json> subject_of(const Asset& asset, const Content& content) {
  if (asset.kind != "scene") return entity_for_asset(asset.name, asset.kind);
  const Json* scene = content.scene(Name::intern(asset.name));
  const Json* entities = scene != nullptr ? scene->find("entities") : nullptr;
  if (entities == nullptr || entities->size() > most_scene_entities) return std::nullopt;
  return Json::object({{"children", *entities}});
}

}  // namespace

Thumbnails& Thumbnails::of(Editor& editor) { return one_per_editor<Thumbnails>(editor); }

Thumbnails::Thumbnails(Editor& editor) : editor_(editor), content_(ProjectContent::of(editor)) {
  content_.on_change([this] { tell(); });
}

Thumbnails::~Thumbnails() = default;

Picture Thumbnails::get(const Asset& asset) {
  if (!editor_.host().capture) return {};
  if (entries_.size() > most_kept) entries_.clear();
  Entry& entry = entries_[asset.path];
  if (std::exchange(entry.revision, content_.revision()) != content_.revision()) {
    std::erase(waiting_, asset);
    waiting_.push_back(asset);
    if (!std::exchange(is_drawing_, true)) editor_.after(pause_seconds, [this] { draw_next(); });
  }
  return entry.picture;
}

void Thumbnails::draw_next() {
  const Asset asset = std::move(waiting_.back());
  waiting_.pop_back();
  entries_[asset.path].picture = draw(asset);
  is_drawing_ = !waiting_.empty();
  if (is_drawing_) editor_.after(pause_seconds, [this] { draw_next(); });
  tell();
}

Picture Thumbnails::draw(const Asset& asset) {
  if (assets_ != content_.assets()) {
    assets_ = content_.assets();
    picture_ = std::make_unique<StagePicture>(assets_);
  }
  const std::optional<Json> subject = subject_of(asset, assets_->content());
  if (!subject) return {};
  Stage stage(assets_);
  const std::array<std::string, 1> root;
  stage.show(std::array{DocumentEntity{.id = root.data(), .description = &*subject}});
  if (!stage.problems().empty()) return {};

  Viewpoint view{.size = to_vec2({side_pixels, side_pixels}), .pitch = -0.4F};
  view.space = stage.main_space().value_or(Space::two_d);
  const Box3 bounds = bounds_of(stage, view.space, root);
  if (bounds.size() == Vec3{}) return {};
  view.frame(bounds, 0.92F);
  if (!picture_->draw(stage, view)) return {};
  picture_->light_evenly();
  picture_->drawing().background = Color::rgb(0x30343c);
  Result<ImageAsset> image = editor_.host().capture(picture_->drawing());
  return image ? Picture(*std::move(image)) : Picture();
}

void Thumbnails::tell() const {
  for (const std::function<void()>& listener : listeners_) listener();
}

}  // namespace tw::editor
