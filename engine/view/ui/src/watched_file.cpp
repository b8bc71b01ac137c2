#include <tickwork/core/log.hpp>
#include <tickwork/files/file_system.hpp>

#include "ui_state.hpp"

namespace tw::ui {
namespace {

constexpr double watch_interval_seconds = 0.25;
constexpr std::size_t max_watched_bytes = std::size_t{4} << 20U;

struct WatchedFile {
  Ui* ui;
  FileSystem* files;
  std::string path;
  const Widget* owner;
  std::function<Diagnostics(const Json&)> load;
  std::optional<FileInfo> seen;

  void operator()() {
    const FileInfo info = files->info(path);
    const bool same = seen && seen->kind == info.kind && seen->size_bytes == info.size_bytes &&
                      seen->modified_ns == info.modified_ns;
    seen = info;
    ui->after(watch_interval_seconds, *owner, *this);
    if (same) return;
    const Diagnostics problems = read();
    if (ui->on_problems) {
      notify(ui->on_problems, path, problems);
      return;
    }
    for (const Diagnostic& problem : problems) tw::log(problem);
  }

  [[nodiscard]] Diagnostics read() const {
    const Result<std::string> text = files->read(path, max_watched_bytes);
    if (!text) return {text.error()};
    const Result<Json> json = parse_json(*text, path);
    if (!json) return {json.error()};
    return load(*json);
  }
};

}  // namespace

void Ui::watch(FileSystem& files, std::string path, const Widget& owner,
               std::function<Diagnostics(const Json&)> load) {
  WatchedFile{this, &files, std::move(path), &owner, std::move(load), {}}();
}

void Ui::watch_theme(FileSystem& files, std::string path) {
  watch(files, std::move(path), everything(), [this, base = theme()](const Json& file) {
    Diagnostics problems;
    Theme changed = base.with(file, problems);
    if (problems.empty()) set_theme(std::move(changed));
    return problems;
  });
}

}  // namespace tw::ui
