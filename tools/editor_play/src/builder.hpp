#pragma once

#include <functional>
#include <memory>
#include <stop_token>

#include <tickwork/build/live_cook.hpp>
#include <tickwork/editor_play/players.hpp>

namespace tw::editor {

/// The build service, as Play uses it. Callbacks come on the editor's thread.
class Players::Builder {
public:
  Builder(Editor& editor, TextReply on_progress);

  void build(std::function<void(const BuildReport&)> done);
  void cancel() { cancel_.request_stop(); }
  /// While it is on, each edit and each changed file is cooked, for the player to reload.
  void set_cooking(bool is_on);

private:
  [[nodiscard]] BuildRequest request() const;
  void cook_soon();
  void log_problems(const BuildReport& report);

  Editor& editor_;
  TextReply on_progress_;
  BuildService service_;
  std::stop_source cancel_;
  std::unique_ptr<LiveCook> cook_;
  std::uint64_t edit_count_ = 0;
};

}  // namespace tw::editor
