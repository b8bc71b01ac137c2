#include "history.hpp"

#include <algorithm>

#include <tickwork/workspace/workspace.hpp>

#include "mistake.hpp"

namespace tw::editing {

void Step::apply(const Change& change, bool backwards) {
  if (const auto* move = std::get_if<FileMove>(&change)) {
    backwards ? library_->move(move->to, move->from) : library_->move(move->from, move->to);
    return;
  }
  const auto& edit = std::get<NodeChange>(change);
  const NodeState& state = backwards ? edit.before : edit.after;
  edit.file->document.put(edit.id, state);
  edit.file->journal.note(edit.id, state);
}

void Step::put(OpenFile& file, const std::string& id, NodeState state) {
  Change change = NodeChange{&file, id, file.document.state_of(id), std::move(state)};
  const std::uint64_t hash_before = file.document.hash();
  apply(change, false);
  if (file.document.hash() != hash_before) changes_.push_back(std::move(change));
}

void Step::set_body(OpenFile& file, const Node& node, Json body) {
  NodeState state = file.document.state_of(node.id);
  state.body = std::move(body);
  put(file, node.id, std::move(state));
}

void Step::remove(OpenFile& file, const Node& node) {
  while (node.last_child != nullptr) remove(file, *node.last_child);
  put(file, std::string(node.id), {});
}

void Step::replace(OpenFile& file, const Document& content) {
  if (file.document.hash() == content.hash()) return;
  remove(file, file.document.root());
  for_each_node(content.root(), [&](const Node& node) {
    put(file, node.id, {node.body, node.parent != nullptr ? node.parent->id : ""});
  });
}

void Step::move_file(const std::string& from, const std::string& to) {
  library_->move(from, to);
  changes_.emplace_back(FileMove{from, to});
}

void Step::replay(bool backwards) {
  const auto nth = [&](std::size_t count) -> const Change& {
    return changes_[backwards ? changes_.size() - 1 - count : count];
  };
  std::size_t done = 0;
  try {
    for (; done < changes_.size(); ++done) apply(nth(done), backwards);
  } catch (const Mistake&) {
    while (done > 0) apply(nth(--done), !backwards);
    throw;
  }
}

std::vector<OpenFile*> Step::documents() const {
  std::vector<OpenFile*> files;
  const auto add = [&](OpenFile* file) {
    if (std::ranges::find(files, file) == files.end()) files.push_back(file);
  };
  for (const Change& change : changes_) {
    if (const auto* edit = std::get_if<NodeChange>(&change)) add(edit->file);
  }
  for (const std::string& path : moved_paths()) {
    const auto moved = library_->open_files.find(path);
    if (moved != library_->open_files.end()) add(moved->second.get());
  }
  return files;
}

std::vector<std::string> Step::moved_paths() const {
  std::vector<std::string> paths;
  for (const Change& change : changes_) {
    const auto* move = std::get_if<FileMove>(&change);
    if (move == nullptr) continue;
    for (const std::string& path : {move->from, move->to}) {
      if (!path.starts_with('.')) paths.push_back(path);
    }
  }
  return paths;
}

std::set<std::string> Step::entity_ids(const OpenFile& file) const {
  std::set<std::string> ids;
  for (const Change& change : changes_) {
    const auto* edit = std::get_if<NodeChange>(&change);
    if (edit != nullptr && edit->file == &file && ids.size() < max_noticed_entities)
      ids.insert(edit->id);
  }
  return ids;
}

Step& History::add(Step step) {
  steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(done_count), steps.end());
  if (steps.size() == max_history_steps) steps.pop_front();
  done_count = steps.size() + 1;
  return steps.emplace_back(std::move(step));
}

}  // namespace tw::editing
