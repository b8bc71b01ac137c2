#include "package.hpp"

#include <algorithm>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>

#include "needed_libraries.hpp"
#include "package_listing.hpp"
#include "wire.hpp"
#include "zip_archive.hpp"

namespace tw::build {
namespace {

constexpr std::string_view package_record_format = "package 1";

class Packaging {
public:
  Packaging(Job& job, const PackageParts& parts)
      : job_(job),
        disk_(job.disk),
        parts_(parts),
        executable_(parts.name + parts.engine.executable_suffix),
        stripped_(".out/package/" + executable_),
        symbols_(concat({".out/package/", parts.name, ".debug"})),
        record_path_(concat({job.work_folder, "/packages/.records/",
                             to_hex(hash_text(parts.destination.folder))})) {}

  void run(Publication& publication) {
    parts_.programs.prebuilt.empty() ? split_symbols() : take_prebuilt_parts();
    const std::string inputs = describe_inputs();
    reason_ = reason_to_run(inputs);
    if (!reason_.empty()) {
      parts_.destination.require_replaceable(disk_);
      staged_ = parts_.destination.stage(publication);
      only_content_differs_ = can_reuse_last_package(inputs);
    }
    step("folder", [&] { fill_folder(); });
    for (const Hook& hook : parts_.settings.hooks) {
      if (hook.step != "installer") step(hook.step + " hook", [&] { run_hook(hook); });
    }
    step("listing", [&] { write_listing(disk_, staged_.folder, about()); });
    if (job_.request.zip) {
      step("ZIP", [&] { write_zip(job_, staged_.folder, parts_.name, staged_.zip); });
    }
    if (parts_.settings.has_installer()) step("installer hook", [&] { make_installer(); });
    job_.enter(JobState::validating);
    step("validation", [&] { validate(); });
    if (reason_.empty()) return;
    parts_.destination.prepare_handover(disk_, staged_);
    // It names what is staged, so if that is never published it matches nothing.
    must(disk_.write(record_path_, concat({inputs, stamp_parts(staged_), "\n"})));
  }

private:
  void step(std::string name, const std::function<void()>& work) {
    BuildStep done{.kind = "package",
                   .name = std::move(name),
                   .ran = !reason_.empty(),
                   .reason = reason_.empty() ? "up to date" : reason_};
    const Stopwatch stopwatch;
    try {
      if (done.ran) job_.show_progress("Packaging: " + done.name);
      if (done.ran) work();
    } catch (const Fault& fault) {
      done.failed = true;
      job_.add_diagnostics({fault.diagnostic()});
    } catch (const Halt&) {
      done.failed = true;
    }
    done.duration_ms = stopwatch.elapsed_ms();
    job_.add_step(std::move(done));
    job_.check();
  }

  /// So that a game in Lua ships with no binutils.
  void take_prebuilt_parts() {
    const std::string& player = parts_.programs.prebuilt;
    stripped_ = job_.request.profiling ? player : player + ".stripped";
    symbols_ = player + ".debug";
  }

  void split_symbols() {
    const std::string& objcopy = parts_.engine.objcopy;
    const std::string& player = parts_.programs.player;
    Chain chain;
    // Without --preserve-dates, a Windows program is given the time of day.
    Step strip{.kind = "package",
               .name = "strip",
               .activity = "Stripping the player",
               .command = {objcopy, "--preserve-dates",
                           job_.request.profiling ? "--strip-debug" : "--strip-all"},
               .inputs = {player},
               .output = stripped_};
    if (job_.request.symbols != SymbolLevel::none) {
      chain.push_back(
          {.kind = "package",
           .name = "symbols",
           .activity = "Setting the symbols apart",
           .command = {objcopy, "--preserve-dates", "--only-keep-debug", player, symbols_},
           .inputs = {player},
           .output = symbols_});
      strip.command.push_back("--add-gnu-debuglink=" + symbols_);
      strip.inputs.push_back(symbols_);
    }
    strip.command.insert(strip.command.end(), {player, stripped_});
    chain.push_back(strip);
    parts_.runner.run({chain});
  }

  [[nodiscard]] std::map<std::string, std::string> about() const {
    return {{"executable", executable_},
            {"target", parts_.engine.target},
            {"config", parts_.engine.config},
            {"engine", parts_.engine.version}};
  }

  /// A hook is taken to depend on each file of the project that its command names.
  [[nodiscard]] std::uint64_t hash_hooks() const {
    std::uint64_t hash = 0;
    for (const Hook& hook : parts_.settings.hooks) {
      hash = hash_text(hook.step, hash);
      for (const std::string& word : hook.command) {
        const std::string path = join_path(job_.project, word);
        const bool is_file = disk_.info(path).kind == FileKind::file;
        hash = hash_combine(hash_text(word, hash), is_file ? must(disk_.hash(path)) : 0);
      }
    }
    return hash;
  }

  /// A line for each, which ends in what a report calls it.
  [[nodiscard]] std::string describe_inputs() const {
    const std::uint64_t player = stamp_of(parts_.runner.path_of(stripped_));
    return concat({package_record_format, " the format\n",  //
                   to_hex(hash_text(executable_, player)), " the player\n",
                   to_hex(parts_.content.report().content_hash), " the content\n",

                   to_hex(stamp_of(licenses())), " the licences\n",  //
                   to_hex(hash_hooks()), " the hooks\n"});
  }

  [[nodiscard]] static std::string stamp_parts(const Destination& parts) {
    std::uint64_t stamp = 0;
    for (const std::string& part : {parts.folder, parts.zip, parts.symbols, parts.installer}) {
      stamp = hash_combine(stamp, part.empty() ? 2 : stamp_of(part));
    }
    return to_hex(stamp);
  }

  [[nodiscard]] std::string reason_to_run(const std::string& inputs) const {
    if (job_.request.clean) return "a clean build was asked for";
    if (!disk_.exists(record_path_)) return "it has not been built";
    const std::string record = must(disk_.read(record_path_, max_file_bytes));
    const std::vector<std::string_view> before = lines_of(record);
    const std::vector<std::string_view> now = lines_of(inputs);
    if (before.size() != now.size() + 1) return "its record is damaged";
    for (std::size_t line = 0; line < now.size(); ++line) {
      if (before[line] == now[line]) continue;
      return concat({now[line].substr(now[line].find("the ")), " changed"});
    }
    return before.back() == stamp_parts(parts_.destination) ? ""
                                                            : "its output is missing or differs";
  }

  /// A hook may change any file in place, and a release trusts no size and time.
  [[nodiscard]] bool can_reuse_last_package(const std::string& inputs) const {
    if (job_.request.clean || parts_.engine.config != "dev" || !parts_.settings.hooks.empty() ||
        !disk_.exists(record_path_)) {
      return false;
    }
    const std::string record = must(disk_.read(record_path_, max_file_bytes));
    const std::string now = concat({inputs, stamp_parts(parts_.destination), "\n"});
    return std::ranges::equal(lines_of(record), lines_of(now),
                              [](std::string_view before, std::string_view after) {
                                return before == after || after.ends_with(" the content");
                              });
  }

  /// What has not changed is taken over from the package that this one replaces, so that an edit
  /// to one asset does not copy the whole game.
  void put(const std::string& made, std::string Destination::* part, const std::string& path,
           bool is_same = true) {
    const std::string to = join_path(staged_.*part, path);
    must(only_content_differs_ && is_same
             ? disk_.link(join_path(parts_.destination.*part, path), to)
             : disk_.copy(made, to));
  }

  [[nodiscard]] std::string licenses() const { return parts_.engine.folder + "/licenses"; }

  void fill_folder() {
    const std::string player = join_path(staged_.folder, executable_);
    put(parts_.runner.path_of(stripped_), &Destination::folder, executable_);
    if (!parts_.programs.statics.empty()) {
      must(disk_.copy(parts_.runner.path_of(parts_.programs.statics), player + ".statics"));
    }
    for (const std::string& file : files_in(licenses())) {
      must(disk_.copy(join_path(licenses(), file), concat({staged_.folder, "/licenses/", file})));
    }
    // The cooker may stage its own files under second names, which a package must not share.
    const std::string cooked = job_.work_folder + "/packages/.content";
    must(disk_.remove_all(cooked));
    parts_.content.stage(cooked);
    for (const std::string& file : files_in(cooked)) {
      const std::string made = join_path(cooked, file);
      const std::string path = "content/" + file;
      put(made, &Destination::folder, path,
          is_same_pack(made, join_path(parts_.destination.folder, path)));
    }
    must(disk_.remove_all(cooked));
    if (staged_.symbols.empty()) return;
    put(parts_.runner.path_of(symbols_), &Destination::symbols, std::string(file_name(symbols_)));
    write_listing(disk_, staged_.symbols, about());
  }

  /// In one pass, so that a path with braces in it stays as it is.
  [[nodiscard]] std::string expand(std::string_view word) const {
    const std::map<std::string_view, std::string> values = {
        {"{executable}", join_path(staged_.folder, executable_)},
        {"{folder}", staged_.folder},
        {"{output}", staged_.installer},
        {"{name}", parts_.name},
        {"{target}", job_.request.target},
        {"{config}", job_.request.config}};
    std::string expanded;
    while (!word.empty()) {
      const auto known = values.find(word.substr(0, word.find('}') + 1));
      expanded += known != values.end() ? known->second : word.substr(0, 1);
      word.remove_prefix(known != values.end() ? known->first.size() : 1);
    }
    return expanded;
  }

  void run_hook(const Hook& hook) {
    Words command;
    for (const std::string& word : hook.command) command.push_back(expand(word));
    if (command[0].find('/') != std::string::npos) command[0] = join_path(job_.project, command[0]);
    // With the whole environment, where a signing tool finds its keys.
    const ChildExit exit = must(run_child({.command = command,
                                           .working_folder = job_.project,
                                           .inherits_environment = true,
                                           .catch_errors = true,
                                           .cancel = job_.cancel_token()}));
    const std::string said = plain_text(exit.output);
    job_.edit_report([&](BuildReport& report) { report.log += said; });
    if (exit.succeeded()) return;
    throw Fault({.code = "package.hook_failed",
                 .message = concat({"the ", hook.step, " hook ", describe(exit),
                                    said.empty() ? "" : ":\n", said}),
                 .remedy = "Mend it, or build with --no-hooks.",
                 .place = {.file = job_.shown("build.json")},
                 .step = "package"});
  }

  void make_installer() {
    must(disk_.create_folders(staged_.installer));
    for (const Hook& hook : parts_.settings.hooks) {
      if (hook.step == "installer") run_hook(hook);
    }
    write_listing(disk_, staged_.installer, about());
    verify_listing(disk_, staged_.folder);
  }

  void validate() {
    const std::string player = join_path(staged_.folder, executable_);
    const bool runs_here = parts_.engine.emulator.empty();
    // A player that has passed before verifies its packs itself, as it starts.
    if (!only_content_differs_ || !runs_here) {
      must(verify_content(disk_, staged_.folder + "/content"));
      if (parts_.programs.prebuilt.empty() || find_program(parts_.engine.objdump)) {
        check_headers(player);
      }
      job_.check();
    }
    if (runs_here) try_player(player);
    job_.check();
  }

  void check_headers(const std::string& player) {
    const ChildExit headers = must(run_child(
        {.command = {parts_.engine.objdump, "-p", player}, .cancel = job_.cancel_token()}));
    if (!headers.succeeded()) {
      throw Fault({.code = "package.damaged",
                   .message = "the player is not a program: " + plain_text(headers.errors),
                   .remedy = "If a hook changes it, check that hook.",
                   .step = "package"});
    }
    job_.add_diagnostics(
        check_needed_libraries(headers.output, job_.request.target, files_in(staged_.folder)));
  }

  /// Only the game knows its types, so it is the one to say whether its scenes load.
  void try_player(const std::string& player) {
    const ChildExit exit = must(run_child({.command = {player, "--check", "--json"},
                                           .working_folder = parts_.runner.path_of(".out"),
                                           .cancel = job_.cancel_token()}));
    const Diagnostics found = read_printed_diagnostics(exit.output, job_.request.project);
    job_.add_diagnostics(found);
    if (exit.succeeded() || has_errors(found)) return;
    throw Fault({.code = "package.does_not_start",
                 .message = concat({"the packaged player ", describe(exit),
                                    " when it checked its content\n", plain_text(exit.errors)}),
                 .remedy = "'tickwork check' runs the same check in a development player.",
                 .step = "package"});
  }

  Job& job_;
  Disk& disk_;
  const PackageParts& parts_;
  std::string executable_;
  std::string stripped_;
  std::string symbols_;
  std::string record_path_;
  std::string reason_;
  bool only_content_differs_ = false;
  Destination staged_;
};

}  // namespace

void stage_package(Job& job, const PackageParts& parts, Publication& publication) {
  Packaging(job, parts).run(publication);
}

}  // namespace tw::build
