#pragma once

#include <functional>
#include <string>
#include <string_view>

#include <tickwork/ui/controls.hpp>
#include <tickwork/ui/ui.hpp>

namespace tw::ui {

/// A modal box with a title, a body and a row of buttons. Escape closes it.
class Dialog : public Widget {
public:
  enum class Role : std::uint8_t { plain, primary, danger };

  /// The UI owns it until it closes. It is 420 units wide unless told otherwise.
  static Dialog& open(Ui& ui, std::string_view title);
  explicit Dialog(std::string_view title);

  [[nodiscard]] Widget& body() { return *body_; }
  /// A paragraph in the body.
  Label& add_text(std::string_view text);
  /// It closes the dialog and then calls `run`; replace its `on_click` to stay open. Enter presses
  /// the primary one. Buttons stand at the right, in the order of adding.
  Button& add_button(std::string_view text, std::function<void()> run = {},
                     Role role = Role::plain);
  void close();

  bool handle(const Event& event) override;

  std::function<void()> on_cancel;  ///< Escape closed it.

private:
  Widget* body_;
  Widget* buttons_;
  Button* primary_ = nullptr;
};

/// Asks for one line of text.
Dialog& ask_text(Ui& ui, std::string_view title, std::string_view initial,
                 std::function<void(const std::string&)> done);

struct PathRequest {
  std::string title;
  std::string folder;  ///< Where it starts.
  bool wants_folder = false;
  std::string suffix;  ///< Only files whose names end so are listed.
  std::function<void(const std::string& path)> done;
};

/// Lets the user browse to a file or folder that exists. `files` must outlive the dialog.
Dialog& ask_path(Ui& ui, FileSystem& files, PathRequest request);

/// A note in the corner that goes away by itself, and replaces any before it.
void show_toast(Ui& ui, std::string_view text, Severity severity = Severity::note);

}  // namespace tw::ui
