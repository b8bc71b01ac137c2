#pragma once

#include <chrono>
#include <optional>

#include <tickwork/canvas/drawing.hpp>
#include <tickwork/content/content.hpp>
#include <tickwork/editor_shell/workbench.hpp>
#include <tickwork/render/renderer.hpp>
#include <tickwork/ui/ui.hpp>

#include "options.hpp"

namespace tw::editor {

/// The start page and then a project, whether in a window or not.
class Session {
public:
  Session(ProgramOptions options, Renderer& renderer, ui::Host host, std::function<void()> wake);

  void hear(const DeviceEvent& event);
  /// Does all that is due. True if there is a new picture to draw.
  bool update(IVec2 size_pixels, float scale);
  [[nodiscard]] const Drawing& draw(IVec2 size_pixels);
  /// Until something is due without any event.
  [[nodiscard]] std::optional<double> seconds_to_wait();
  [[nodiscard]] std::string title() const;
  /// Null on the start page.
  [[nodiscard]] Editor* editor() { return workbench_ ? &workbench_->editor() : nullptr; }

  std::optional<Ending> ending;
  /// What was wrong with the scene, entities or commands that the options name.
  std::optional<Diagnostic> bad_option;

private:
  void open_project();
  [[nodiscard]] Result<> follow_options();
  [[nodiscard]] double now_seconds() const;
  /// A fault in a panel or a plugin is reported, and the work goes on.
  void guarded(const std::function<void()>& work);

  ProgramOptions options_;
  Renderer& renderer_;
  std::function<void()> wake_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::uint64_t frames_ = 0;
  bool takes_text_ = false;
  std::string last_fault_;
  Content no_content_;
  Drawing drawing_{no_content_};
  ui::Ui ui_;
  std::optional<Workbench> workbench_;
};

}  // namespace tw::editor
