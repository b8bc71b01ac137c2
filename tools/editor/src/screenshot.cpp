#include <tickwork/child_process/child_process.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>

#include "session.hpp"

namespace tw::editor {
namespace {

constexpr double compile_patience_seconds = 600;
/// Enough for work that starts other work, as a picture does that finds it needs an asset.
constexpr int most_rounds = 64;

}  // namespace

Result<> take_screenshot(const ProgramOptions& options) {
  Result<Renderer> renderer = Renderer::create();
  if (!renderer) return failure(renderer.error());
  Session session(options, *renderer, {}, {});
  session.update(options.size, 1);
  if (session.bad_option) return failure(*session.bad_option);
  if (Editor* editor = session.editor()) {
    editor->update_until([&] { return editor->schema_state() != "running" || was_interrupted(); },
                         compile_patience_seconds);
    for (int round = 0; round < most_rounds && !was_interrupted(); ++round) {
      std::ignore = session.draw(options.size);
      editor->settle();
      if (!session.update(options.size, 1) && round > 0) break;
    }
  }
  if (was_interrupted()) return failure({.code = "editor.cancelled", .message = "cancelled"});
  FileSystem& files = real_file_system();
  return renderer->capture(session.draw(options.size)).and_then([&](const ImageAsset& image) {
    return files.create_folders(parent_path(options.screenshot)).and_then([&] {
      return files.write_atomically(options.screenshot, encode_png(image));
    });
  });
}

}  // namespace tw::editor
