#pragma once

#include <chrono>
#include <memory>

#include <tickwork/editor_content/project_content.hpp>
#include <tickwork/editor_stage/stage.hpp>
#include <tickwork/editor_viewport/viewport.hpp>
#include <tickwork/player_link/player_link.hpp>

namespace tw::editor::viewport {

/// Runs the shown document in a child player, if the game has any behaviour that is marked for edit
/// mode, and keeps a stage that looks like the player's world. Nothing of it reaches the document.
class EditModeLink {
public:
  EditModeLink(Editor& editor, ProjectContent& content, ViewportOptions options);

  void hear(const Changes& changes);
  /// Starts the scene afresh, and after a failure the player too.
  void reload();
  void set_enabled(bool enabled);

  [[nodiscard]] bool is_enabled() const { return is_enabled_; }
  /// Whether the game has any such behaviour.
  [[nodiscard]] bool is_offered() const { return is_offered_; }
  [[nodiscard]] bool is_building() const { return is_building_; }
  /// Null unless some are running in this document.
  [[nodiscard]] Stage* stage() const;
  [[nodiscard]] double seconds() const { return seconds_; }
  /// Why they stopped, or empty text.
  [[nodiscard]] const std::string& trouble() const { return trouble_; }

  std::function<void()> on_change;
  std::function<bool()> may_step;

private:
  using Clock = std::chrono::steady_clock;

  void advance();
  void build();
  void start();
  void load();
  void send(std::string_view request, const Json& arguments);
  void take(const Json& reply, bool is_load);
  void step_soon();
  void watch_for_silence();
  void give_up(const Diagnostic& problem);

  Editor& editor_;
  ProjectContent& content_;
  ViewportOptions options_;
  std::string executable_;
  std::string content_folder_;  ///< That the player was started with.
  std::unique_ptr<PlayerLink> player_;
  std::unique_ptr<Stage> stage_;
  std::string document_path_;  ///< That was loaded last.
  std::string trouble_;
  double seconds_ = 0;
  Clock::time_point stepped_until_;
  Clock::time_point asked_at_;
  bool is_enabled_ = true;
  bool is_offered_ = false;
  bool is_building_ = false;
  bool must_build_ = false;
  bool must_load_ = true;
  bool is_step_due_ = false;
  bool is_watching_ = false;
};

}  // namespace tw::editor::viewport
