#include <algorithm>
#include <chrono>
#include <condition_variable>

#include <tickwork/build/service.hpp>
#include <tickwork/child_process/file_lock.hpp>
#include <tickwork/cook/cook.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/editor_content/project_content.hpp>
#include <tickwork/editor_stage/stage_assets.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/host/disk.hpp>
#include <tickwork/pack/load_content.hpp>

#include "one_per_editor.hpp"

namespace tw::editor {
namespace {

using WatchClock = std::chrono::steady_clock;

std::uint64_t stamp_of(const std::vector<std::string>& paths) {
  std::uint64_t stamp = 0;
  for (const std::string& path : paths) {
    const FileInfo info = real_file_system().info(path);
    stamp = hash_combine(stamp, info.size_bytes + static_cast<std::uint64_t>(info.modified_ns));
  }
  return stamp;
}

/// False if it was stopped first. In a large project it looks less often, to stay out of the way.
bool wait_for_change(const std::vector<std::string>& paths, std::uint64_t stamp,
                     const std::stop_token& stop) {
  std::mutex mutex;
  std::condition_variable_any never;
  std::unique_lock guard(mutex);
  for (WatchClock::duration spent{}; true;) {
    never.wait_for(guard, stop, std::chrono::milliseconds(400) + (50 * spent),
                   [] { return false; });
    if (stop.stop_requested()) return false;
    const WatchClock::time_point start = WatchClock::now();
    if (stamp_of(paths) != stamp) return true;
    spent = WatchClock::now() - start;
  }
}

}  // namespace

struct ProjectContent::Outcome {
  std::string folder;
  std::shared_ptr<StageAssets> assets;  ///< Null if they are as they were, or could not be made.
  Diagnostics problems;
  std::vector<std::string> inputs;
  std::uint64_t stamp = 0;

  void make(CookRequest request, const std::stop_token& stop) {
    const Result<std::string> work = make_work_folder(request.project);
    if (!work) return problems.push_back(work.error());
    const FileLock lock(*work + "/viewport.lock");
    if (!lock.wait_and_lock(stop)) return;
    const std::string project = request.project;
    request.work_folder = *work + "/viewport/cook";
    Cook cook(std::move(request), {.cancel = stop});
    static_cast<void>(cook.plan());
    // From before the long part, so that a file that is saved during it is noticed afterwards.
    inputs = cook.inputs();
    inputs.push_back(join_path(project, "project.json"));
    stamp = stamp_of(inputs);
    static_cast<void>(cook.cook());
    const std::uint64_t hash = cook.report().content_hash;
    const std::string fresh = concat({*work, "/viewport/content/", to_hex(hash)});
    if (hash != 0 && content_revision(fresh) == 0) {
      host::discard(std::string(parent_path(fresh)));
      static_cast<void>(cook.stage(fresh));
    }
    problems = cook.report().diagnostics;
    if (hash == 0 || fresh == folder) return;
    Result<Content> content = load_content(fresh, project);
    if (!content) return problems.push_back(content.error());
    assets = std::make_shared<StageAssets>(*std::move(content));
    folder = fresh;
  }
};

ProjectContent& ProjectContent::of(Editor& editor) {
  return one_per_editor<ProjectContent>(editor);
}

ProjectContent::ProjectContent(Editor& editor)
    : editor_(editor), assets_(std::make_shared<StageAssets>(Content())) {
  editor.on_change([this](const Changes& changes) { hear(changes); });
  cook();
}

void ProjectContent::hear(const Changes& changes) {
  bool must_cook = changes.assets;
  bool has_prefabs = false;
  for (const std::string& path : changes.documents) {
    if (path.ends_with(".prefab.json")) {
      edited_prefab_paths_.insert(path);
      has_prefabs = true;
    } else if (!path.ends_with(".scene.json")) {
      must_cook = true;
    }
  }
  if (must_cook) cook();
  if (!has_prefabs) return;
  apply_prefab_edits();
  tell();
}

void ProjectContent::cook() {
  is_stale_ = std::exchange(is_cooking_, true);
  if (is_stale_) return;
  watcher_ = {};
  CookRequest request{.project = editor_.project(), .everything = true, .write_ids = false};
  for (auto& [path, text] : editor_.unsaved_texts())
    request.unsaved.push_back({path, std::move(text)});
  const auto outcome = std::make_shared<Outcome>();
  outcome->folder = folder_;
  editor_.in_background([outcome, request = std::move(request)](
                            const std::stop_token& stop) { outcome->make(request, stop); },
                        [this, outcome] { take(*outcome); });
  tell();
}

void ProjectContent::take(Outcome& outcome) {
  is_cooking_ = false;
  for (const Diagnostic& problem : outcome.problems) {
    if (std::ranges::count(problems_, problem) == 0) editor_.log("import", to_string(problem));
  }
  problems_ = std::move(outcome.problems);
  if (outcome.assets != nullptr) {
    assets_ = std::move(outcome.assets);
    folder_ = outcome.folder;
    for (const Asset& asset : editor_.assets()) assets_->add_id("id:" + asset.id, asset.name);
    apply_prefab_edits();
  }
  if (is_stale_) return cook();
  watcher_ = std::jthread([this, paths = std::move(outcome.inputs),
                           stamp = outcome.stamp](const std::stop_token& stop) {
    if (wait_for_change(paths, stamp, stop)) editor_.post([this] { cook(); });
  });
  tell();
}

Json ProjectContent::edited_prefabs() const {
  Json prefabs = Json::object();
  for (const std::string& path : edited_prefab_paths_) {
    if (const Document* prefab = editor_.document_at(path))
      prefabs.set(prefab->name(), prefab->to_json());
  }
  return prefabs;
}

void ProjectContent::apply_prefab_edits() {
  const Json prefabs = edited_prefabs();
  for (const JsonMember& each : prefabs.members())
    assets_->set_prefab(Name::intern(each.key), each.value);
  ++revision_;
}

void ProjectContent::tell() const {
  for (const std::function<void()>& listener : listeners_) listener();
}

}  // namespace tw::editor
