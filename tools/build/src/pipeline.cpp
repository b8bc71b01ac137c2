#include "pipeline.hpp"

#include <optional>
#include <thread>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/lua_definitions/lua_definitions.hpp>

#include "lua_player.hpp"
#include "package.hpp"
#include "wire.hpp"

namespace tw::build {
namespace {

constexpr int max_attempts = 4;

/// Each mix of switches has a folder, so that going back to one compiles nothing.
std::string variant_folder(const Job& job, const EngineBuild& engine) {
  constexpr std::array levels = {"-nosymbols", "", "-symbols"};
  const BuildRequest& request = job.request;
  const char* const validation = request.validation == true ? "-validation" : "-novalidation";
  return concat({job.work_folder, "/build-", engine.name,
                 levels.at(static_cast<std::size_t>(request.symbols)),
                 request.validation ? validation : "", request.profiling ? "-profiling" : "",
                 request.reproducible ? "-reproducible" : ""});
}

class Pipeline {
public:
  explicit Pipeline(Job& job)
      : job_(job),
        product_(job.request.product),
        engine_(
            must(find_engine_build(job.request.target, job.request.config, job.installation()))),
        folder_(variant_folder(job, engine_)),
        code_(job),
        runner_(job, code_, folder_ + "/code"),
        publication_(job.disk, job.project) {
    if (product_ != Product::executable && product_ != Product::schema) content_.emplace(job);
  }

  void run() {
    plan();
    job_.enter(JobState::building);
    compile_and_cook();
    if (!programs_.schema.empty()) stage_schema();
    if (product_ == Product::package) {
      job_.enter(JobState::packaging);
      stage_package(job_, {engine_, settings_, destination_, programs_, name_, runner_, *content_},
                    publication_);
      destination_.describe(paths_);
      paths_.executable = concat({destination_.folder, "/", name_, engine_.executable_suffix});
    } else {
      if (content_) stage_content();
      if (!programs_.statics.empty()) stage_program(programs_.statics);
      if (!programs_.player.empty()) paths_.executable = stage_program(programs_.player);
    }
    job_.publish(publication_, paths_);
  }

private:
  void plan() {
    if (content_) content_->plan();
    // The code was read before the assets were frozen, so if it is still the same, both are of one
    // moment.
    if (!code_.is_current()) {
      job_.add_diagnostics({{.code = "cook.input_changed",
                             .message = "the code keeps changing while it is being read",
                             .remedy = "Build again when whatever writes it has finished."}});
    }
    if (product_ == Product::package) plan_package();
    job_.check();
    const std::string revision =
        to_hex(hash_combine(code_.hash(), content_ ? content_->report().revision : 0));
    job_.edit_report([&](BuildReport& report) {
      report.revision = revision;
      report.tools["tickwork"] = engine_.version;
      for (const auto& [path, file] : code_.files()) report.inputs[path] = to_hex(file.hash);
    });
    if (job_.request.revision.empty() || job_.request.revision == revision) return;
    throw Fault({.code = "job.other_revision",
                 .message = concat(
                     {"the project is at revision ", revision, ", not ", job_.request.revision}),
                 .remedy = "Ask for this revision, or for none."});
  }

  void plan_package() {
    settings_ = read_build_settings(job_, code_);
    name_ = settings_.executable.empty() ? file_name_for(content_->report().game_name)
                                         : settings_.executable;
    destination_ = Destination::of(job_, name_, settings_.has_installer());
    destination_.require_ours(job_.disk);
  }

  void compile_and_cook() {
    std::jthread cooking;
    if (content_) cooking = std::jthread([this] { content_->cook(); });
    try {
      if (code_.is_lua_alone()) {
        programs_ = take_lua_player(job_, engine_, code_, runner_);
      } else if (product_ != Product::content) {
        programs_ = compile_game(job_, engine_, code_, runner_);
      }
    } catch (const Halt&) {
      programs_ = {};  // The cook goes on, so that one build reports the problems of both.
    }
    if (content_) {
      cooking.join();
      content_->report_cooking();
    }
    job_.check();
    if (programs_.exporter.empty()) return;
    const Step step = schema_step(job_, code_, runner_, programs_.exporter);
    runner_.run({{step}});
    programs_.schema = step.output;
  }

  void stage_text(const std::string& path, const std::string& text) {
    Disk& disk = job_.disk;
    if (disk.exists(path) && disk.read(path, text.size()) == text) return;
    must(disk.write(publication_.stage(path), text));
  }

  void stage_schema() {
    Disk& disk = job_.disk;
    const std::string printed = must(disk.read(runner_.path_of(programs_.schema), max_file_bytes));
    const Json result = must(parse_message(printed, "the schema exporter's output"));
    const std::string text = to_string(result.at("schema"), JsonStyle::readable) + "\n";
    paths_.schema = job_.work_folder + "/schema.json";
    stage_text(paths_.schema, text);
    if (code_.scripts().empty()) return;
    stage_text(job_.work_folder + "/lua/tickwork.lua",
               lua_definitions(result.at("schema"), result.at("lua_functions")));
  }

  /// A game that is running keeps the file that it started from.
  std::string stage_program(const std::string& made) {
    std::string path = concat({folder_, "/bin/", file_name(made)});
    if (stamp_of(path) != stamp_of(runner_.path_of(made))) {
      must(job_.disk.link(runner_.path_of(made), publication_.stage(path)));
    }
    return path;
  }

  void stage_content() {
    paths_.content = concat({folder_, "/bin/content", content_->variant()});
    const std::string record_path = concat({folder_, "/content", content_->variant(), ".record"});
    const auto record_of = [&](const std::string& folder) {
      return to_hex(hash_combine(content_->report().content_hash, stamp_of(folder)));
    };
    const std::string record = record_of(paths_.content);
    const bool is_known = !job_.request.clean && job_.disk.exists(record_path);
    if (is_known && job_.disk.read(record_path, record.size()) == record) return;
    const std::string staged = publication_.stage(paths_.content);
    content_->stage(staged);
    must(job_.disk.write(record_path, record_of(staged)));
  }

  Job& job_;
  Product product_;
  EngineBuild engine_;
  std::string folder_;
  CodeSnapshot code_;
  StepRunner runner_;
  std::optional<ContentWork> content_;
  BuildSettings settings_;
  std::string name_;
  Destination destination_;
  Programs programs_;
  Publication publication_;
  BuildReport paths_;
};

}  // namespace

std::unique_ptr<FileLock> take_turn(Job& job) {
  auto lock = std::make_unique<FileLock>(job.work_folder + "/build.lock");
  if (!lock->try_lock()) {
    job.show_progress("Waiting for another build of this project");
    lock->wait_and_lock(job.cancel_token());
  }
  job.check();
  return lock;
}

void build_here(Job& job) {
  const std::unique_ptr<FileLock> turn = take_turn(job);
  for (int attempt = 1;; ++attempt) {
    try {
      Pipeline(job).run();
      return;
    } catch (const Halt&) {
      if (attempt == max_attempts || job.is_cancelled() || !job.start_over_after_edit()) throw;
    }
  }
}

}  // namespace tw::build
