#include <algorithm>
#include <exception>
#include <new>

#include <tickwork/channel/channel.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/math/self_test.hpp>
#include <tickwork/pack/load_content.hpp>
#include <tickwork/script_host/script_host.hpp>
#include <tickwork/timeline/save.hpp>

#include "flags.hpp"
#include "host.hpp"
#include "system.hpp"

namespace tw {
namespace {

constexpr int job_failed_status = 1;
constexpr int wrong_call_status = 2;

/// A slip of the hand must not put a replay in the place of a source file.
Result<> require_replaceable(FileSystem& files, const std::string& path, std::string_view noun,
                             bool (*is_same_kind)(std::string_view bytes)) {
  if (path.empty()) return {};
  const FileInfo info = files.info(path);
  if (info.kind != FileKind::file || info.size_bytes == 0) return {};
  const Result<std::string> bytes = files.read(path, max_replay_bytes);
  if (bytes && is_same_kind(*bytes)) return {};
  return failure(
      {.code = "player.would_replace",
       .message = concat({"this file is not a ", noun, ", so it is not replaced by one"}),
       .remedy = "Choose another name, or remove the file first.",
       .place = {.file = path}});
}

/// Where several games' programs share a folder, each has a <name>.content of its own.
std::string content_beside_program() {
  const std::string program = program_path();
  std::string_view stem = program;
  for (const std::string_view ending : {".exe", "_headless"}) {
    if (stem.ends_with(ending)) stem.remove_suffix(ending.size());
  }
  std::string own = concat({stem, ".content"});
  return real_file_system().exists(own) ? own : join_path(parent_path(program), "content");
}

/// Null without `--inspect`, which a release does not have.
std::shared_ptr<Channel> open_channel([[maybe_unused]] const PlayerOptions& options,
                                      [[maybe_unused]] Console& console) {
#if TICKWORK_DEVELOPMENT
  if (options.inspect) {
    auto channel = std::make_shared<Channel>();
    console.forward = [channel](const Diagnostic& report) { channel->notify(report); };
    return channel;
  }
#endif
  return nullptr;
}

Result<> run_job(const Host& host) {
  switch (host.options.job) {
    case PlayerJob::check:
      return check_job(host);
    case PlayerJob::diff:
      return diff_job(host);
    case PlayerJob::diff_builds:
      return diff_builds_job(host);
    case PlayerJob::test:
      return test_job(host);
    case PlayerJob::soak:
      return soak_job(host);
    case PlayerJob::crash_report:
      return crash_report_job(host);
    case PlayerJob::serve:
      return serve_job(host);
    case PlayerJob::send:
      return send_job(host);
#if TICKWORK_DEVELOPMENT
    case PlayerJob::edit_mode:
      return edit_mode_job(host);
#endif
    default:
      return host.options.host || host.options.join ? match_job(host) : play_job(host);
  }
}

Result<> load_and_run(const PlayerOptions& options, const Frontend* frontend, Console& console) {
  const std::shared_ptr<Channel> channel = open_channel(options, console);
  if (Result<> floats = check_float_environment(); !floats) return floats;
  FileSystem& files = real_file_system();
  const std::uint64_t revision = options.live ? content_revision(options.content) : 0;
  Result<Content> content = load_content(options.content, options.project);
  if (!content) return failure(content.error());
  if (Result<> loaded = load_game_scripts(*content); !loaded) return loaded;
  console.report(check_catalogue());
  // A check goes on, so that one run of it finds everything.
  if (console.failed() && options.job != PlayerJob::check) return {};

  const Host host{.options = options,
                  .frontend = frontend,
                  .files = files,
                  .console = console,
                  .content = *content,
                  .live_content = options.live ? &*content : nullptr,
                  .content_revision = revision,
                  .channel = channel.get()};
  const KeepCrashReports crash_reports(host);
  catch_interrupts();
  return require_replaceable(files, options.record, "replay", looks_like_replay)
      .and_then([&] { return require_replaceable(files, options.save, "save", looks_like_save); })
      .and_then([&] { return run_job(host); });
}

/// Gameplay also runs outside ticks, in a view or a random turn, where no world catches its faults.
Result<> catching_faults(const PlayerOptions& options, const Frontend* frontend, Console& console) {
  try {
    return load_and_run(options, frontend, console);
  } catch (const Fault& fault) {
    return failure(fault.diagnostic());
  } catch (const std::bad_alloc&) {
    return failure({.code = "player.out_of_memory", .message = "there is no more memory"});
  } catch (const std::exception& error) {
    return failure({.code = "player.exception",
                    .message = concat({"an exception was thrown: ", error.what()})});
  }
}

}  // namespace

int run_player(int argc, char** argv, const Frontend* frontend) {
  const std::vector<std::string> arguments = program_arguments(argc, argv);
  const auto frontend_flags = frontend != nullptr ? frontend->flags : std::span<FrontendFlag>();
  Result<PlayerOptions> options = parse_flags(arguments, frontend_flags);
  if (options && options->content.empty()) options->content = content_beside_program();
  const bool helping = options && options->job == PlayerJob::help;
  Console console(!helping && std::ranges::find(arguments, "--json") != arguments.end());

  Result<> outcome;
  if (!options) {
    outcome = failure(options.error());
  } else if (helping) {
    console.print(help_text(frontend_flags));
  } else {
    outcome = catching_faults(*options, frontend, console);
  }
  console.check(outcome);
  if (console.finish()) return 0;
  return !outcome && is_wrong_call(outcome.error()) ? wrong_call_status : job_failed_status;
}

}  // namespace tw
