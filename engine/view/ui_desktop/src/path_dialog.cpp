#include <algorithm>
#include <cctype>

#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/ui/fields.hpp>
#include <tickwork/ui/notify.hpp>
#include <tickwork/ui/scrolling.hpp>
#include <tickwork/ui_desktop/dialog.hpp>

namespace tw::ui {
namespace {

bool is_listed_before(const FileInfo& one, const FileInfo& other) {
  if (one.kind != other.kind) return one.kind == FileKind::folder;
  const auto lower = [](unsigned char byte) { return std::tolower(byte); };
  return std::ranges::lexicographical_compare(one.name, other.name, {}, lower, lower);
}

class PathBrowser : public Widget {
public:
  PathBrowser(Dialog& dialog, FileSystem& files, PathRequest request)
      : Widget("column"), dialog_(dialog), files_(files), request_(std::move(request)) {
    set_gap(8).set_grow();
    auto& bar = add<Row>();
    bar.add<IconButton>("arrow_up", "Up one folder", [this] { go_up(); });
    address_ = &bar.add<TextField>();
    address_->set_id("dialog.path").set_grow();
    address_->on_change = [this](const std::string&) { list_->set_selection({}); };
    address_->on_submit = [this](const std::string&) { follow(typed_path()); };

    list_ = &add<VirtualList>();
    list_->set_id("dialog.entries").add_class("well").set_height(300);
    list_->make_row = [](Widget& row) {
      row.add<Icon>("", "muted").set_id("icon");
      row.add<Label>().set_grow();
    };
    list_->bind_row = [this](Widget& row, std::size_t index) {
      row.get<Icon>("icon").set_icon(entries_[index].kind == FileKind::folder ? "folder" : "file");
      row.set_text(entries_[index].name);
    };
    list_->on_activate = [this](std::size_t index) { follow(path_of(index)); };
    list_->on_event = [this](const Event& event) {
      if (event.is_key(KeyCode::backspace)) go_up();
      return event.is_key(KeyCode::backspace);
    };
    problem_ = &add<Label>("", "error").set_wraps(true);

    std::string start = normal_path(request_.folder);
    while (!is_folder(start) && parent_path(start) != start)
      start = std::string(parent_path(start));
    enter(start);
    list_->focus();
  }

  void accept() {
    const std::string path =
        list_->selection().empty() ? typed_path() : path_of(list_->selection()[0]);
    request_.wants_folder&& is_folder(path) ? finish(path) : follow(path);
  }

private:
  [[nodiscard]] bool is_folder(std::string_view path) const {
    return files_.info(path).kind == FileKind::folder;
  }
  [[nodiscard]] bool is_wanted_file(const FileInfo& info, std::string_view path) const {
    return info.kind == FileKind::file && !request_.wants_folder && path.ends_with(request_.suffix);
  }
  [[nodiscard]] std::string path_of(std::size_t index) const {
    return join_path(folder_, entries_[index].name);
  }
  [[nodiscard]] std::string typed_path() const {
    return address_->text() == folder_ ? folder_
                                       : normal_path(join_path(folder_, address_->text()));
  }

  void complain(std::string_view problem) {
    problem_->set_text(problem);
    problem_->set_visible(!problem.empty());
  }

  void go_up() { enter(normal_path(join_path(folder_, ".."))); }

  void enter(const std::string& folder) {
    Result<std::vector<FileInfo>> listed = files_.list(folder);
    complain(listed ? "" : listed.error().message);
    if (!listed) return;
    folder_ = folder;
    entries_.clear();
    for (FileInfo& info : *listed) {
      const bool fits = info.kind == FileKind::folder || is_wanted_file(info, info.name);
      if (fits && !info.name.starts_with('.')) entries_.push_back(std::move(info));
    }
    std::ranges::stable_sort(entries_, is_listed_before);
    address_->set_text(folder_);
    list_->set_selection({});
    list_->set_count(entries_.size());
    list_->scroll_to(0);
  }

  void follow(const std::string& path) {
    const FileInfo info = files_.info(path);
    if (info.kind == FileKind::folder) {
      enter(path);
    } else if (is_wanted_file(info, path)) {
      finish(path);
    } else if (info.kind == FileKind::missing) {
      complain(concat({"There is nothing at ", path, "."}));
    } else if (request_.wants_folder) {
      complain(concat({path, " is not a folder."}));
    } else {
      complain(concat(
          {path, " is not a ", request_.suffix, request_.suffix.empty() ? "" : " ", "file."}));
    }
  }

  void finish(const std::string& path) {
    dialog_.close();
    notify(request_.done, path);
  }

  Dialog& dialog_;
  FileSystem& files_;
  PathRequest request_;
  std::string folder_;
  std::vector<FileInfo> entries_;
  TextField* address_ = nullptr;
  VirtualList* list_ = nullptr;
  Label* problem_ = nullptr;
};

}  // namespace

Dialog& ask_path(Ui& ui, FileSystem& files, PathRequest request) {
  Dialog& dialog = Dialog::open(ui, request.title);
  dialog.set_width(560);
  const char* verb = request.wants_folder ? "Choose" : "Open";
  auto& browser = dialog.body().add<PathBrowser>(dialog, files, std::move(request));
  dialog.add_button("Cancel");
  dialog.add_button(verb, {}, Dialog::Role::primary).on_click = [&browser] { browser.accept(); };
  return dialog;
}

}  // namespace tw::ui
