#include <algorithm>

#include <tickwork/state/diff.hpp>
#include <tickwork/state/json_form.hpp>
#include <tickwork/timeline/writers.hpp>

namespace tw {
namespace {

bool is_at_or_below(std::string_view path, std::string_view ancestor) {
  if (!path.starts_with(ancestor)) return false;
  return ancestor.empty() || path.size() == ancestor.size() || path[ancestor.size()] == '.' ||
         path[ancestor.size()] == '[';
}

/// Passes on only the values that lie on or below some paths. A list's other items become null.
class BranchWriter final : public ValueWriter {
public:
  explicit BranchWriter(std::span<const std::string> paths) : paths_(paths) {}

  void begin_object() override {
    if (open(false)) tree_.begin_object();
  }
  void begin_array(bool compact) override {
    if (open(true)) tree_.begin_array(compact);
  }
  void end_object() override {
    if (close()) tree_.end_object();
  }
  void end_array() override {
    if (close()) tree_.end_array();
  }
  void key(std::string_view name) override {
    if (skipped_depth_ == 0) key_ = name;
  }
  void null() override {
    if (admit()) tree_.null();
  }
  void boolean(bool value) override {
    if (admit()) tree_.boolean(value);
  }
  void integer(std::int64_t value) override {
    if (admit()) tree_.integer(value);
  }
  void unsigned_integer(std::uint64_t value) override {
    if (admit()) tree_.unsigned_integer(value);
  }
  void real32(float value) override {
    if (admit()) tree_.real32(value);
  }
  void real64(double value) override {
    if (admit()) tree_.real64(value);
  }
  void text(std::string_view value) override {
    if (admit()) tree_.text(value);
  }

  [[nodiscard]] Json take() { return tree_.take(); }

private:
  struct Level {
    bool is_list = false;
    std::size_t path_size = 0;
    std::size_t item_count = 0;
  };

  /// Whether the value that is about to be written is wanted.
  bool admit() {
    if (skipped_depth_ > 0) return false;
    if (levels_.empty()) return true;
    Level& level = levels_.back();
    path_.resize(level.path_size);
    if (level.is_list) {
      path_ += concat({'[', level.item_count++, ']'});
    } else {
      append_key(path_, key_);
    }
    const bool wanted = std::ranges::any_of(paths_, [this](const std::string& path) {
      return is_at_or_below(path, path_) || is_at_or_below(path_, path);
    });
    if (wanted && !level.is_list) tree_.key(key_);
    if (!wanted && level.is_list) tree_.null();
    return wanted;
  }

  bool open(bool is_list) {
    if (!admit()) {
      ++skipped_depth_;
      return false;
    }
    levels_.push_back({.is_list = is_list, .path_size = path_.size()});
    return true;
  }

  bool close() {
    if (skipped_depth_ > 0) {
      --skipped_depth_;
      return false;
    }
    levels_.pop_back();
    return true;
  }

  std::span<const std::string> paths_;
  JsonTreeWriter tree_;
  std::vector<Level> levels_;
  std::size_t skipped_depth_ = 0;
  std::string path_;
  std::string key_;
};

}  // namespace

Json state_along(const World& world, std::span<const std::string> paths) {
  BranchWriter writer(paths);
  world.write(writer);
  return writer.take();
}

}  // namespace tw
