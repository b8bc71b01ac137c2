#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/ui/widget.hpp>

namespace tw::ui {

class SplitBar;

/// Add two children: they stand side by side or one over the other, with a bar to drag.
class Splitter : public Widget {
public:
  /// `share` is the first child's part of the room.
  explicit Splitter(Direction direction = Direction::row, float share = 0.5F);

  [[nodiscard]] float share() const { return share_; }
  void set_share(float share);

  void arrange_content(Rect content) override;

  std::function<void(float share)> on_change;  ///< When a drag ends.

private:
  float share_;
  SplitBar* bar_;
};

enum class DockSide : std::uint8_t { center, left, right, top, bottom };

struct DockPanel {
  std::string id;
  std::string title;
  std::string icon;
  /// Where it first opens: on that side of the panel `beside`, or of the whole dock if that has
  /// never been open. `center` makes it another tab there.
  DockSide side = DockSide::center;
  std::string beside;
  float share = 0.25F;
  bool open = true;
  bool closable = true;
  bool see_through = false;  ///< Nothing is drawn behind it, so a scene under the UI shows.
};

/// Panels in tabs, which the user drags to reorder, regroup and split. A panel's widget lives as
/// long as the panel, and stays in the UI, hidden, while it is closed or behind another tab.
class Dock : public Widget {
public:
  Dock();
  ~Dock() override;

  /// Gives an empty column to fill. The ID must be new.
  Widget& add_panel(DockPanel panel);
  [[nodiscard]] std::vector<DockPanel> panels() const;

  /// Opens it if need be, and brings its tab to the front. These ignore an unknown ID.
  void show(std::string_view id);
  void close(std::string_view id);
  void move(std::string_view id, DockSide side, std::string_view beside, float share = 0.5F);
  void set_title(std::string_view id, std::string_view title);
  [[nodiscard]] bool is_open(std::string_view id) const;
  [[nodiscard]] bool is_in_front(std::string_view id) const;

  /// `{"format": 1, "root": NODE}`, where a node is `{"tabs": ["scene"], "front": "scene"}` or
  /// `{"split": "row", "share": 0.2, "first": NODE, "second": NODE}`.
  [[nodiscard]] Json save() const;
  /// Skips panels that it does not have, and closes the closable ones that are not named. A failure
  /// changes nothing.
  [[nodiscard]] Result<> restore(const Json& saved);
  /// Puts every panel where it first opened.
  void reset();

  bool handle(const Event& event) override;
  void paint_over(Painter& painter) override;
  void arrange_content(Rect content) override;

  std::function<void()> on_change;  ///< The user changed the arrangement.

private:
  struct Arrangement;
  std::unique_ptr<Arrangement> arrangement_;
};

}  // namespace tw::ui
