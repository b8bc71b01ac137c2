#include <algorithm>
#include <memory>
#include <set>

#include <tickwork/core/text.hpp>
#include <tickwork/editor_assets/asset_browser.hpp>
#include <tickwork/editor_content/thumbnails.hpp>
#include <tickwork/editor_widgets/panel_parts.hpp>
#include <tickwork/editor_widgets/text_search.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/ui/fields.hpp>
#include <tickwork/ui/scrolling.hpp>

#include "asset_actions.hpp"

namespace tw::editor {
namespace {

constexpr float picture_side = 60;
constexpr std::string_view folder_kind = "folder";

void make_tile(ui::Widget& tile) {
  tile.set_direction(ui::Direction::column)
      .set_align(ui::Alignment::stretch)
      .set_gap(3)
      .set_padding({3, 5, 3, 2});
  ui::Widget& frame = tile.add<ui::Stack>().set_width(picture_side).set_height(picture_side);
  frame.set_style("align_self", "center");
  frame.add<ui::Image>().set_id("picture").set_width(picture_side).set_height(picture_side);
  frame.add<ui::Icon>().set_id("icon").set_anchor(ui::Anchor::center).set_width(36).set_height(36);
  ui::Widget& badge =
      frame.add<ui::Stack>().set_id("badge").set_anchor(ui::Anchor::bottom_right).set_padding(2);
  badge.set_style("background", "panel").set_style("radius", 3);
  badge.add<ui::Icon>("", "muted").set_id("kind").set_width(12).set_height(12);
  tile.add<ui::Label>("", "small").set_id("name").set_style("text_align", "center");
}

class AssetBrowser final : public Panel {
public:
  AssetBrowser(Editor& editor, ui::Widget& root)
      : editor_(editor), thumbnails_(Thumbnails::of(editor)) {
    ui::Widget& bar = root.add<ui::Row>().add_class("toolbar");
    auto& add = bar.add<ui::IconButton>("plus", "Import or make an asset");
    add.on_click = [this, &add] { ui::open_menu(*add.ui(), menu_of_folder(), add.area()); };
    search_ = &bar.add<ui::TextField>("", "Search by name or kind");
    search_->set_icon("search").set_id("assets.search").set_grow();
    search_->on_change = [this](const std::string& /*text*/) { list_tiles(); };
    path_bar_ = &root.add<ui::Row>().set_gap(0).set_padding({4, 2, 4, 2}).set_clips(true);
    ui::Widget& body = root.add<ui::Stack>().set_grow();
    hint_ = &add_hint(body, "folder_open", "");
    grid_ = &body.add<ui::VirtualList>();
    grid_->set_id("assets.grid");
    grid_->set_cell_width(picture_side + 18);
    grid_->set_row_height(picture_side + 28);
    grid_->set_selecting(ui::VirtualList::Selecting::one);
    connect_tiles();
    connect_drags();
    thumbnails_.on_change([this] { grid_->refresh(); });
  }

  void update(const Changes& changes) override {
    const std::string& selected = editor_.selection().asset;
    const bool is_elsewhere =
        changes.selection && editor_.find_asset(selected) != nullptr && !index_of(selected);
    if (is_elsewhere) {
      enter(folder_of(selected));
    } else if (changes.assets) {
      list_tiles();
    } else if (changes.selection) {
      show_selection();
    }
  }

private:
  void connect_tiles() {
    grid_->make_row = make_tile;
    grid_->bind_row = [this](ui::Widget& tile, std::size_t index) {
      show_tile(tile, tiles_[index]);
    };
    grid_->on_select = [this] {
      const Asset* tile = selected_tile();
      if (tile != nullptr && tile->kind != folder_kind) editor_.select_asset(tile->path);
    };
    grid_->on_activate = [this](std::size_t index) {
      const Asset tile = tiles_[index];
      tile.kind == folder_kind ? enter(tile.path) : open_asset(editor_, tile);
    };
    grid_->on_item_menu = [this](std::optional<std::size_t> index, Vec2 position) {
      const bool is_asset = index && tiles_[*index].kind != folder_kind;
      open_context_menu(*grid_, is_asset ? asset_menu(editor_, tiles_[*index]) : menu_of_folder(),
                        position);
    };
    grid_->on_event = [this](const ui::Event& event) {
      const Asset* tile = selected_tile();
      const bool is_asset = tile != nullptr && tile->kind != folder_kind;
      if (event.is_key(ui::KeyCode::backspace)) {
        enter(folder_of(folder_));
      } else if (is_asset && event.is_key(ui::KeyCode::f2)) {
        ask_to_rename(editor_, *tile);
      } else if (is_asset && event.is_key(ui::KeyCode::del)) {
        ask_to_delete(editor_, *tile);
      } else {
        return false;
      }
      return true;
    };
  }

  void connect_drags() {
    grid_->on_item_drag = [this](std::size_t index) -> std::optional<ui::DragData> {
      const Asset& asset = tiles_[index];
      if (asset.kind == folder_kind) return std::nullopt;
      return ui::DragData{
          std::string(asset_drag),
          Json::object({{"name", asset.name}, {"path", asset.path}, {"kind", asset.kind}}),
          std::string(file_name(asset.name)), std::string(icon_of_asset(asset.kind))};
    };
    grid_->accepts_drop = [](const ui::DragData& data) { return data.kind == files_drag; };
    grid_->on_drop = [this](const ui::DragData& data, Vec2 /*position*/) {
      drop_into(folder_, data);
    };
  }

  void take_drops(ui::Widget& widget, const std::string& folder) {
    widget.accepts_drop = [this, folder](const ui::DragData& data) {
      const Asset* asset = dragged_asset(editor_, data);
      return asset != nullptr ? folder_of(asset->path) != folder : data.kind == files_drag;
    };
    widget.on_drop = [this, folder](const ui::DragData& data, Vec2 /*position*/) {
      drop_into(folder, data);
    };
  }

  void drop_into(const std::string& folder, const ui::DragData& data) {
    const Asset* asset = dragged_asset(editor_, data);
    asset != nullptr ? move_asset(editor_, *asset, folder)
                     : import_into(editor_, dragged_items(data, files_drag), folder);
  }

  void show_tile(ui::Widget& tile, const Asset& asset) {
    const bool is_folder = asset.kind == folder_kind;
    const Picture picture = is_folder ? Picture() : thumbnails_.get(asset);
    const bool has_picture = picture.image() != nullptr;
    tile.get<ui::Image>("picture").set_picture(picture);
    auto& icon = tile.get<ui::Icon>("icon");
    icon.set_icon(is_folder ? "folder" : icon_of_asset(asset.kind));
    icon.set_visible(!has_picture).set_style("color", is_folder ? "accent" : "muted");
    tile.get("badge").set_visible(has_picture && asset.kind != "image");
    tile.get<ui::Icon>("kind").set_icon(icon_of_asset(asset.kind));
    tile.get("name").set_text(file_name(asset.name));
    tile.set_id("asset:" + asset.path).set_tooltip(asset.path);
    tile.accepts_drop = nullptr;
    if (is_folder) take_drops(tile, asset.path);
  }

  [[nodiscard]] std::vector<ui::MenuItem> menu_of_folder() {
    std::vector<ui::MenuItem> items = folder_menu(editor_, folder_);
    const auto make = [this](const std::string& name) {
      if (name.empty()) return;
      empty_folders_.insert(normal_path(join_path(folder_, name)) + "/");
      list_tiles();
    };
    items.insert(items.end() - 2,
                 {.text = "New folder…",
                  .run = [this, make] { editor_.ask_text("A name for the folder", "", make); },
                  .icon = "folder"});
    return items;
  }

  void enter(std::string folder) {
    folder_ = std::move(folder);
    search_->set_text("");
    grid_->scroll_to(0);
    list_tiles();
  }

  void list_tiles() {
    const TextSearch search(search_->text());
    const std::string prefix = folder_.empty() ? "" : folder_ + "/";
    std::set<std::string> folders;
    const auto is_deeper = [&](const std::string& path) {
      const std::size_t slash = path.find('/', prefix.size());
      if (slash != std::string::npos) folders.insert(path.substr(0, slash));
      return slash != std::string::npos;
    };
    std::vector<Asset> files;
    for (const Asset& asset : editor_.assets()) {
      const bool is_listed = search.empty()
                                 ? asset.path.starts_with(prefix) && !is_deeper(asset.path)
                                 : search.matches(concat({asset.path, " ", asset.kind}));
      if (is_listed) files.push_back(asset);
    }
    for (const std::string& folder : empty_folders_) {
      if (search.empty() && folder.starts_with(prefix)) is_deeper(folder);
    }
    tiles_.clear();
    for (const std::string& folder : folders)
      tiles_.push_back({folder, folder, std::string(folder_kind), ""});
    std::ranges::move(files, std::back_inserter(tiles_));
    grid_->set_count(tiles_.size());
    hint_->set_visible(tiles_.empty());
    hint_->get("hint").set_text(search.empty() ? "Drop files here to import them."
                                               : "Nothing matches.");
    show_path(search.empty());
    show_selection();
  }

  void show_path(bool is_browsing) {
    path_bar_->clear();
    if (!is_browsing) {
      path_bar_->add<ui::Label>(counted(tiles_.size(), "asset") + " found", "faint small")
          .set_padding(4);
      return;
    }
    const auto add_step = [&](const std::string& folder) {
      auto& step = path_bar_->add<ui::Button>(folder.empty() ? "Project" : file_name(folder),
                                              [this, folder] { enter(folder); });
      step.add_class("flat").set_id("folder:" + folder).set_padding({4, 0, 4, 0}).set_height(20);
      step.set_style("color", folder == folder_ ? "text" : "muted");
      take_drops(step, folder);
    };
    add_step("");
    for (std::size_t end = 0; end < folder_.size();) {
      end = std::min(folder_.find('/', end + 1), folder_.size());
      path_bar_->add<ui::Icon>("chevron_right", "faint").set_width(12).set_height(12);
      add_step(folder_.substr(0, end));
    }
  }

  void show_selection() {
    const std::optional<std::size_t> index = index_of(editor_.selection().asset);
    if (!index) return grid_->set_selection({});
    if (grid_->selection() != std::vector{*index}) grid_->set_current(*index);
  }

  [[nodiscard]] std::optional<std::size_t> index_of(const std::string& path) const {
    const auto found = std::ranges::find(tiles_, path, &Asset::path);
    return found != tiles_.end() ? std::optional<std::size_t>(found - tiles_.begin())
                                 : std::nullopt;
  }

  [[nodiscard]] const Asset* selected_tile() const {
    return grid_->selection().empty() ? nullptr : &tiles_[grid_->selection().front()];
  }

  Editor& editor_;
  Thumbnails& thumbnails_;
  ui::TextField* search_ = nullptr;
  ui::Widget* path_bar_ = nullptr;
  ui::Widget* hint_ = nullptr;
  ui::VirtualList* grid_ = nullptr;
  std::string folder_;
  /// A folder is on disk only once an asset is in it. Each ends in '/'.
  std::set<std::string> empty_folders_;
  std::vector<Asset> tiles_;
};

}  // namespace

void add_asset_browser(Editor& editor) {
  editor.add_panel(
      {.id = "assets",
       .title = "Assets",
       .area = DockArea::left_bottom,
       .make = [](Editor& owner,
                  ui::Widget& root) { return std::make_unique<AssetBrowser>(owner, root); },
       .icon = "folder"});
}

}  // namespace tw::editor
