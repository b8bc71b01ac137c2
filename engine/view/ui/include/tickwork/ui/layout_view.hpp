#pragma once

#include <functional>
#include <memory>
#include <string>

#include <tickwork/ui/widget.hpp>

namespace tw {
class FileSystem;
class ObjectReader;
}  // namespace tw

namespace tw::ui {

/// A stack that holds the widgets of a layout file:
///
///     {"format": 1, "root": {"type": "column", "style": {"gap": 8}, "children": [
///       {"type": "label", "text_key": "score", "bind": "player/score"},
///       {"type": "button", "id": "play", "text": "Play", "action": "start", "focus": true}]}}
class LayoutView : public Widget {
public:
  /// Makes a widget, and reads the keys that only its type has.
  using Maker = std::function<std::unique_ptr<Widget>(ObjectReader& keys)>;

  LayoutView();
  ~LayoutView() override;

  /// Replaces the widgets. Those with an ID keep the focus and what the user entered. If there are
  /// problems, nothing changes.
  [[nodiscard]] Diagnostics load(const Json& file);
  /// Loads the file now and whenever it changes. The view must be in a UI.
  void watch(FileSystem& files, std::string path);
  /// Lets this view's files use another "type".
  void define(std::string type, Maker make);

  /// After each load: the place to find widgets and set their callbacks.
  std::function<void()> on_load;
  /// May read further keys of any widget as it is made. That load can still fail.
  std::function<void(Widget&, ObjectReader& keys)> on_widget;

private:
  struct Types;
  std::unique_ptr<Types> types_;
};

}  // namespace tw::ui
