#include <array>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/preview/preview.hpp>
#include <tickwork/render/renderer.hpp>

#include "arguments.hpp"
#include "common_flags.hpp"
#include "output.hpp"
#include "window_size.hpp"

namespace tw::cli {
namespace {

constexpr std::array preview_flags = {
    Flag{"--headless", "", "Open no window", true},
    Flag{"--screenshot", "FILE.png", "Save a picture of it", true},
    Flag{"--window-size", "WxH", "The size of the window or screenshot", true},
    Flag{"--part", "NAME", "Show this level of an LDtk project, or play this clip of a model",
         true},
    Flag{"--seconds", "SECONDS", "How far animations have run in the screenshot", true},
    flags::json};

Result<PreviewOptions> read_preview_options(const Arguments& arguments) {
  const Result<std::optional<IVec2>> size = read_window_size(arguments);
  if (!size) return failure(size.error());
  PreviewOptions options{.part = arguments.value("--part").value_or("")};
  options.size = *size;
  const std::string seconds = arguments.value("--seconds").value_or("0");
  if (!parse_within(seconds, 0.0, 1e6, options.seconds))
    return failure(
        wrong_call(concat({"'", seconds, "' is not a time"}), "Write it as --seconds 1.5."));
  return options;
}

Result<> save_preview(Preview& shown, const std::string& path) {
  const Result<ImageAsset> picture = shown.picture();
  if (!picture) return failure(picture.error());
  return real_file_system().create_folders(parent_path(path)).and_then([&] {
    return real_file_system().write_atomically(path, encode_png(*picture));
  });
}

int preview_file(const Arguments& arguments, Output& output) {
  const Result<PreviewOptions> options = read_preview_options(arguments);
  if (!options) return output.fail(options.error());
  Preview shown(arguments.operands().front(), *options);
  output.report(shown.diagnostics());
  if (has_errors(shown.diagnostics())) return exit_failure;
  for (const JsonMember& fact : shown.facts().members()) {
    output.print(concat({fact.key, ": ", to_string(fact.value)}));
    output.set(fact.key, fact.value);
  }
  Result<> outcome;
  if (const auto path = arguments.value("--screenshot")) outcome = save_preview(shown, *path);
  if (outcome && shown.can_be_shown() && !arguments.has("--headless"))
    outcome = shown.show_in_window([] { return !was_interrupted(); });
  return outcome ? exit_success : output.fail(outcome.error());
}

}  // namespace

const Command preview_command{
    .name = "preview",
    .operands = "FILE",
    .min_operands = 1,
    .summary = "Import one image, model or map, needing no project, and show it",
    .details =
        "Drag to move, turn the wheel to zoom, and press Home to start again. For a sound or a\n"
        "font, it only prints what it read.",
    .flags = preview_flags,
    .examples =
        "tickwork preview maps/cave.tmx\n"
        "tickwork preview art/hero.png --headless --screenshot hero.png --json",
    .run = preview_file};

}  // namespace tw::cli
