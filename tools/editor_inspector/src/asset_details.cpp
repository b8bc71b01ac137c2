#include "asset_details.hpp"

#include <tickwork/core/text.hpp>
#include <tickwork/editor_widgets/panel_parts.hpp>
#include <tickwork/files/path.hpp>

namespace tw::editor {

FormTarget AssetDetails::show(const std::string& path) {
  const Asset* listed = editor_.find_asset(path);
  const bool is_project = path == "project.json";
  const Asset asset = listed != nullptr ? *listed : Asset{.path = is_project ? path : ""};
  FormTarget target{.importer = asset.kind};
  if (is_project || is_edited_as_form(asset.kind)) target.document = asset.path;
  if (has_import_settings(asset.kind)) target.document = asset.path + ".import.json";
  if (asset == shown_) return target;

  shown_ = asset;
  ++latest_question_;
  reasons_ = nullptr;
  above_.clear();
  below_.clear();
  if (asset.path.empty()) return target;
  add_heading(asset, target.document.empty() || is_project ? ""
                     : target.document == asset.path       ? "Contents"
                                                           : "Import settings");
  if (is_project) return target;
  ui::Widget& body = below_.add<ui::Section>("Shipping").body().set_padding(8).set_gap(6);
  body.add<ui::Button>("Why is this included?", [this] { explain(); }).set_id("asset.why");
  reasons_ = &body.add<ui::Column>().set_id("asset.reasons").set_gap(2);
  return target;
}

void AssetDetails::add_heading(const Asset& asset, std::string_view form_title) {
  const bool is_project = asset.kind.empty();
  ui::Widget& row = above_.add<ui::Row>().set_padding(8).set_gap(10);
  row.add<ui::Icon>(is_project ? "settings" : icon_of_asset(asset.kind), "accent")
      .set_width(24)
      .set_height(24);
  ui::Widget& lines = row.add<ui::Column>().set_grow().set_gap(2);
  lines.add<ui::Label>(is_project ? "Project settings" : file_name(asset.path), "heading");
  lines
      .add<ui::Label>(is_project ? asset.path : concat({asset.kind, " · ", asset.name}),
                      "muted small")
      .set_tooltip(asset.id.empty() ? "" : "ID: " + asset.id);
  if (asset.kind == "scene" || asset.kind == "prefab") {
    row.add<ui::Button>("Open", [this, path = asset.path] { editor_.open(path); });
  }
  if (form_title.empty()) return;
  above_.add<ui::Separator>();
  above_.add<ui::Row>().set_padding({8, 8, 8, 2}).add<ui::Label>(form_title, "bold");
}

void AssetDetails::explain() {
  if (reasons_ == nullptr) return;
  reasons_->clear();
  reasons_->add<ui::Label>("Following references…", "muted");
  editor_.start_call("why", Json::object({{"asset", shown_.path}}),
                     [this, question = ++latest_question_](const Json& result) {
                       if (question == latest_question_) show_reasons(result);
                     });
}

void AssetDetails::show_reasons(const Json& result) {
  reasons_->clear();
  for (const Diagnostic& problem : diagnostics_of(result))
    add_diagnostic(*reasons_, editor_, problem);
  if (!result.contains("chain")) return;
  for (const Json& link : result.at("chain").items()) {
    const std::string& path = link.at("path").as_string();
    const Asset* asset = editor_.find_asset(path);
    auto& button = reasons_->add<ui::Button>(
        path, [this, path] { editor_.reveal({.file = join_path(editor_.project(), path)}); });
    button.set_icon(asset != nullptr ? icon_of_asset(asset->kind) : "code");
    button.add_class("flat").set_justify(ui::Alignment::start);
    reasons_->add<ui::Column>()
        .set_padding({32, 0, 0, 4})
        .add<ui::Label>(link.at("reason").as_string(), "muted small")
        .set_wraps(true);
  }
}

}  // namespace tw::editor
