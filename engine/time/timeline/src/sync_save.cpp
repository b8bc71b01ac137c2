#include <algorithm>
#include <functional>
#include <iterator>
#include <map>

#include <tickwork/timeline/save.hpp>
#include <tickwork/timeline/sync_test.hpp>
#include <tickwork/timeline/writers.hpp>

namespace tw {
namespace {

/// Enough to reach past the many instances of kinds that are known already.
constexpr std::size_t max_sifted_fields = 20'000;

/// The same for one field of every instance of a type.
std::string without_numbers(std::string_view text) {
  std::string kind(text);
  std::erase_if(kind, [](char letter) { return letter >= '0' && letter <= '9'; });
  return kind;
}

/// The process in a state that `path` leads into, if there is one.
struct Holder {
  std::string label;
  std::string state;
  bool in_its_wait = false;
};

Holder holder_of(const Json& world, std::string_view path) {
  constexpr std::string_view processes = "processes.";
  if (!path.starts_with(processes)) return {};
  const std::size_t end = std::min(path.find('.', processes.size()), path.size());
  const Json* process = find_at_path(world, path.substr(0, end)).value_or(nullptr);
  const Json* state = process != nullptr ? process->find("state") : nullptr;
  if (state == nullptr || !state->is_string()) return {};
  return {.label = std::string(path.substr(processes.size(), end - processes.size())),
          .state = state->as_string(),
          .in_its_wait = path.substr(end).starts_with(".wait")};
}

/// A wait that differs is its own coroutine's doing, so those come with their writer.
std::vector<WrittenField> sift_fields(const Json& plain, const Json& loaded) {
  std::vector<WrittenField> fields;
  for (FieldDifference& difference : diff_states(plain, loaded, max_sifted_fields)) {
    const Holder holder = holder_of(plain, difference.path);
    const bool by_code =
        holder.in_its_wait && holder_of(loaded, difference.path).state == holder.state;
    fields.push_back({.values = std::move(difference),
                      .writer = by_code ? concat({holder.label, " ", holder.state, ".code"}) : ""});
  }
  return fields;
}

bool has_writer(const WrittenField& field) {
  return !field.writer.empty() && field.writer != engine_writer;
}

/// "Boss Barrage.code", from "Boss#12 Barrage.code".
std::string without_instance(std::string_view writer) {
  const std::size_t mark = writer.find('#');
  const std::size_t space = writer.rfind(' ');
  if (mark == std::string_view::npos || space == std::string_view::npos || space < mark) {
    return std::string(writer);
  }
  return concat({writer.substr(0, mark), writer.substr(space)});
}

std::string_view remedy_for(const std::string& hook, const std::string& causes) {
  if (hook.ends_with(".code")) {
    return "A plain 'code' starts again from its top when it is loaded. Give its waits names, and "
           "keep what lives across them in fields.";
  }
  if (causes.find(".body_2d.") != std::string::npos ||
      causes.find(".body_3d.") != std::string::npos) {
    return "A load rebuilds physics, which then goes on a little differently. To rule that out, "
           "set 'exact_saves' under 'physics' in project.json.";
  }
  return "Look for a member that it reads and that TW_FIELDS leaves out.";
}

Diagnostic inexact_state(const std::string& hook, const Divergence& divergence) {
  const std::string causes = list_causes(divergence);
  return {.code = "sync.save_inexact",
          .message = concat({hook, " did not continue exactly from a save, first in tick ",
                             divergence.tick, " (played on -> loaded):", causes}),
          .remedy = std::string(remedy_for(hook, causes))};
}

}  // namespace

Result<> SaveTest::reload(World& world, Diagnostics& reports) {
  const std::uint64_t saved_hash = world.hash();
  Result<> loaded = encode_save(world, game_.fingerprint, SaveForm::binary)
                        .and_then([&](const std::string& bytes) {
                          return load_save(world, game_.fingerprint, bytes, "");
                        })
                        .and_then([&] { return game_.prepare(world); });
  if (!loaded) {
    Diagnostic& problem = loaded.error();
    problem.message = concat({"a save of tick ", world.tick(), " did not load: ", problem.message});
    return loaded;
  }
  world.snapshot(loaded_);
  if (world.hash() == saved_hash) return {};

  const Json after = world.to_json({.cosmetic = false});
  world.restore(before_);
  const Json saved = world.to_json({.cosmetic = false});
  world.restore(loaded_);
  Divergence found{.tick = world.tick(), .fields = sift_fields(saved, after)};
  // A coroutine that starts again may still be where it was by the end of the next tick.
  std::erase_if(found.fields, has_writer);
  keep_unseen(found.fields, saved, "loading");
  if (found.fields.empty()) return {};
  reports.push_back({.code = "sync.save_changes_state",
                     .message = concat({"saving and loading tick ", found.tick,
                                        " changed it (saved -> loaded):", list_causes(found)}),
                     .remedy = "A type's tw_read must give back all that its tw_write wrote."});
  divergences_.push_back(std::move(found));
  return {};
}

Result<> SaveTest::step(World& world, const TickInput& input, Diagnostics& reports) {
  world.snapshot(before_);
  {
    const ObserveWith unobserved(world, nullptr);
    if (Result<> reloaded = reload(world, reports); !reloaded) return reloaded;
    if (Result<> stepped = world.step(input); !stepped) {
      stepped.error().message += " (in a world that was just loaded from a save)";
      return stepped;
    }
  }
  const std::uint64_t loaded_hash = world.hash();
  world.snapshot(after_loaded_);
  forget_reports(world);

  world.restore(before_);
  if (Result<> stepped = world.step(input); !stepped) return stepped;
  if (world.hash() != loaded_hash) investigate(world, input, reports);
  return {};
}

void SaveTest::keep_unseen(std::vector<WrittenField>& fields, const Json& state,
                           std::string_view occasion) {
  std::vector<WrittenField> unseen;
  for (WrittenField& field : fields) {
    if (unseen.size() == max_reported_fields) break;
    const std::string& path = field.values.path;
    const std::string kind =
        concat({occasion, without_numbers(path), holder_of(state, path).state});
    if (seen_fields_.insert(kind).second) unseen.push_back(std::move(field));
  }
  fields = std::move(unseen);
}

void SaveTest::investigate(World& world, const TickInput& input, Diagnostics& reports) {
  std::ranges::move(world.take_reports(), std::back_inserter(reports));
  const Snapshot after = world.snapshot();
  const Json plain = world.to_json({.cosmetic = false});
  world.restore(after_loaded_);
  std::vector<WrittenField> fields = sift_fields(plain, world.to_json({.cosmetic = false}));
  // Where coroutines lost their place, the hooks that they misled are not to blame.
  const bool places_lost = std::ranges::any_of(fields, has_writer);
  if (places_lost) std::erase_if(fields, std::not_fn(has_writer));
  keep_unseen(fields, plain, "playing");
  for (const Snapshot* start : {&loaded_, &before_}) {
    if (places_lost) break;
    credit_writers(fields, find_writers(world, paths_of(fields), [&] {
                     world.restore(*start);
                     return world.step(input);
                   }));
  }
  world.restore(after);
  report_by_hook(std::move(fields), world.tick(), reports);
}

void SaveTest::report_by_hook(std::vector<WrittenField> fields, std::int64_t tick,
                              Diagnostics& reports) {
  // What no hook wrote mostly follows from what one did, so it is reported only on its own.
  if (!divergences_.empty() || std::ranges::any_of(fields, has_writer)) {
    std::erase_if(fields, std::not_fn(has_writer));
  }
  std::map<std::string, std::vector<WrittenField>> by_hook;
  for (WrittenField& field : fields) {
    const std::string hook = has_writer(field) ? without_instance(field.writer) : "the game";
    by_hook[hook].push_back(std::move(field));
  }
  for (auto& [hook, written] : by_hook) {
    if (!seen_hooks_.insert(hook).second) continue;
    divergences_.push_back({.tick = tick, .fields = std::move(written)});
    reports.push_back(inexact_state(hook, divergences_.back()));
  }
}

}  // namespace tw
