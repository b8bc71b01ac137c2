#include <algorithm>
#include <cstdlib>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/editor_core/editor.hpp>
#include <tickwork/editor_shell/start_page.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/host/disk.hpp>
#include <tickwork/host/host.hpp>
#include <tickwork/sdk/templates.hpp>
#include <tickwork/ui/fields.hpp>
#include <tickwork/ui/scrolling.hpp>
#include <tickwork/ui_desktop/dialog.hpp>

#include "stored_settings.hpp"

namespace tw::editor {
namespace {

constexpr std::size_t most_recent_projects = 12;

std::string recent_path(const std::string& settings_folder) {
  return settings_folder + "/recent.json";
}

bool holds_project(const std::string& folder) {
  return real_file_system().exists(folder + "/project.json");
}

/// A full path, for one that may be relative or start with "~".
std::string full_path_of(std::string typed) {
  if (typed == "~" || typed.starts_with("~/")) typed.replace(0, 1, host::home_folder());
  return normal_path(host::absolute_path(typed));
}

/// A button with an icon, a name, and a line about it.
ui::Button& add_card(ui::Widget& parent, std::string_view icon, std::string_view name,
                     std::string_view about, std::function<void()> clicked) {
  auto& card = parent.add<ui::Button>("", std::move(clicked));
  card.set_icon(icon)
      .add_class("flat")
      .set_height(48)
      .set_gap(12)
      .set_padding({12, 0, 12, 0})
      .set_justify(ui::Alignment::start);
  auto& lines = card.add<ui::Column>();
  lines.set_grow().set_gap(2);
  lines.add<ui::Label>(name, "bold");
  lines.add<ui::Label>(about, "muted small");
  return card;
}

class StartPage : public ui::Widget {
public:
  explicit StartPage(StartOptions options) : options_(std::move(options)) {
    set_style("background", "window")
        .set_align(ui::Alignment::center)
        .set_justify(ui::Alignment::center);
    auto& page = add<ui::Column>();
    page.set_width(860).set_gap(6);
    auto& name = page.add<ui::Row>();
    name.set_gap(12).add<ui::Icon>("history", "accent").set_width(34).set_height(34);
    name.add<ui::Label>("Tickwork", "bold").set_style("text_size", 30);
    page.add<ui::Label>("A game engine where time is data", "muted");
    auto& halves = page.add<ui::Row>();
    halves.set_gap(16).set_align(ui::Alignment::stretch).set_padding({0, 18, 0, 0});
    add_new_project(add_half(halves, "New project"));
    add_recent_projects(add_half(halves, "Recent projects"));
    problem_ = &page.add<ui::Label>("", "error").set_wraps(true);
    problem_->set_id("start.problem").set_height(48);
  }

private:
  static ui::Widget& add_half(ui::Widget& halves, std::string_view title) {
    auto& half = halves.add<ui::Column>();
    half.set_grow()
        .set_width(0)
        .set_padding(18)
        .set_gap(8)
        .set_style("background", "panel")
        .set_style("radius", 10);
    half.add<ui::Label>(title, "heading");
    return half;
  }

  void add_new_project(ui::Widget& half) {
    auto& cards = half.add<ui::Column>();
    cards.set_gap(2);
    for (const ProjectTemplate& each : list_templates(real_file_system())) {
      const bool is_lua = each.name == "lua";
      const std::string title = is_lua              ? "Lua"
                                : each.name == "2d" ? "2D, in C++"
                                : each.name == "3d" ? "3D, in C++"
                                                    : each.name;
      add_card(cards,
               is_lua              ? "script"
               : each.name == "3d" ? "cube"
                                   : "image",
               title, each.summary,
               [this, &cards, kind = each.name] { choose_template(cards, kind); })
          .set_id("template." + each.name);
    }
    choose_template(cards, "2d");
    half.add<ui::Label>("Name", "muted small");
    name_ = &half.add<ui::TextField>("my_game");
    name_->set_id("start.name").focus();
    name_->select_all();
    half.add<ui::Label>("In the folder", "muted small");
    auto& place = half.add<ui::Row>();
    folder_ = &place.add<ui::TextField>(full_path_of("."));
    folder_->set_id("start.folder").set_grow();
    place.add<ui::IconButton>("folder_open", "Choose a folder", [this] {
      browse("Where the project goes",
             [this](const std::string& path) { folder_->set_text(path); });
    });
    name_->on_submit = folder_->on_submit = [this](const std::string&) { create(); };
    half.add<ui::Button>("Create", [this] { create(); })
        .add_class("primary")
        .set_height(30)
        .set_style("margin", Json::array({0, 8, 0, 0}));
  }

  void add_recent_projects(ui::Widget& half) {
    auto& list = half.add<ui::ScrollArea>();
    list.set_height(0).set_gap(2);
    for (const std::string& project :
         texts_in(read_settings(recent_path(options_.settings_folder)), "projects")) {
      if (holds_project(project))
        add_card(list, "folder", file_name(project), parent_path(project),
                 [this, project] { open(project); });
    }
    if (list.children().empty())
      list.add<ui::Label>("Those that you open will be listed here.", "faint");
    half.add<ui::Button>("Open a project…",
                         [this] {
                           browse("Open a project's folder",
                                  [this](const std::string& path) { open(path); });
                         })
        .set_height(30);
  }

  void choose_template(ui::Widget& cards, const std::string& kind) {
    template_ = kind;
    for (const auto& card : cards.children())
      card->set_mark(ui::Mark::checked, card->id() == "template." + kind);
  }

  void browse(std::string title, TextReply done) {
    ui::ask_path(*ui(), real_file_system(),
                 {std::move(title), full_path_of(folder_->text()), true, "", std::move(done)});
  }

  void open(const std::string& project) {
    if (holds_project(project)) return options_.on_open(project);
    problem_->set_text(project + " is not a project: it has no project.json.");
  }

  void create() {
    const std::string name = name_->text();
    if (name.find_first_not_of(". ") == std::string::npos || name != file_name(name))
      return problem_->set_text("Give the project a name, without '/'.");
    const std::string project = join_path(full_path_of(folder_->text()), name);
    const Result<ChildExit> exit =
        run_child({.command = {options_.tickwork, "new", "--json", "--template=" + template_, "--",
                               project}});
    if (exit && exit->succeeded()) return open(project);
    const Diagnostics problems = exit
                                     ? diagnostics_of(parse_json(exit->output, "").value_or(Json()))
                                     : Diagnostics{exit.error()};
    problem_->set_text(problems.empty() ? "tickwork new " + describe(*exit)
                                        : concat({project, ": ", problems.front().message, ". ",
                                                  problems.front().remedy}));
  }

  StartOptions options_;
  std::string template_;
  ui::TextField* name_ = nullptr;
  ui::TextField* folder_ = nullptr;
  ui::Label* problem_ = nullptr;
};

}  // namespace

void add_start_page(ui::Widget& root, StartOptions options) {
  root.add<StartPage>(std::move(options));
}

void remember_project(const std::string& settings_folder, const std::string& project) {
  std::vector<std::string> projects =
      texts_in(read_settings(recent_path(settings_folder)), "projects");
  std::erase(projects, project);
  projects.insert(projects.begin(), project);
  projects.resize(std::min(projects.size(), most_recent_projects));
  write_settings(recent_path(settings_folder), Json::object({{"projects", list_of(projects)}}));
}

}  // namespace tw::editor
