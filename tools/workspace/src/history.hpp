#pragma once

#include <deque>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "library.hpp"

namespace tw::editing {

struct NodeChange {
  OpenFile* file;
  std::string id;
  NodeState before;
  NodeState after;
};

struct FileMove {
  std::string from;
  std::string to;
};

/// What one batch did. Every edit, however it was asked for, comes down to these two changes.
class Step {
public:
  Step(Library& library, std::string first_label, std::string first_author)
      : label(std::move(first_label)), author(std::move(first_author)), library_(&library) {}

  void put(OpenFile& file, const std::string& id, NodeState state);
  void set_body(OpenFile& file, const Node& node, Json body);
  /// With all that is below it.
  void remove(OpenFile& file, const Node& node);
  /// Makes the document a copy of `content`.
  void replace(OpenFile& file, const Document& content);
  void move_file(const std::string& from, const std::string& to);

  /// If a file cannot be moved, these two change nothing.
  void undo() { replay(true); }
  void redo() { replay(false); }

  [[nodiscard]] bool empty() const { return changes_.empty(); }
  [[nodiscard]] std::vector<OpenFile*> documents() const;
  [[nodiscard]] std::vector<std::string> moved_paths() const;
  /// The first few hundred.
  [[nodiscard]] std::set<std::string> entity_ids(const OpenFile& file) const;

  std::string label;
  std::string author;

private:
  using Change = std::variant<NodeChange, FileMove>;

  void replay(bool backwards);
  void apply(const Change& change, bool backwards);

  Library* library_;
  std::vector<Change> changes_;
};

inline constexpr std::size_t max_history_steps = 10'000;

struct History {
  std::deque<Step> steps;
  std::size_t done_count = 0;  ///< The rest have been undone.

  /// Forgets the steps that were undone.
  Step& add(Step step);
};

}  // namespace tw::editing
