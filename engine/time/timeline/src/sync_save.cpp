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

/// The state of the process that holds `path`, if one does.
std::string state_around(const Json& world, std::string_view path) {
  for (std::size_t end = path.size(); end != std::string_view::npos && end > 0;
       end = path.find_last_of(".[", end - 1)) {
    const Json* holder = find_at_path(world, path.substr(0, end)).value_or(nullptr);
    const Json* state = holder != nullptr ? holder->find("state") : nullptr;
    if (state != nullptr && state->is_string()) return state->as_string();
  }
  return {};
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

Diagnostic inexact_state(const std::string& hook, const Divergence& divergence) {
  const bool is_code = hook.ends_with(".code");
  return {.code = "sync.save_inexact",
          .message = concat({hook, " did not continue exactly from a save, first in tick ",
                             divergence.tick, " (played on -> loaded):", list_causes(divergence)}),
          .remedy = is_code ? "A plain 'code' starts again from its top when it is loaded. Give "
                              "its waits names, and keep what lives across them in fields."
                            : "Look for a member that it reads and that TW_FIELDS leaves out."};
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
  Divergence found{.tick = world.tick(),
                   .fields = unseen_fields(world.to_json({.cosmetic = false}), after, "loading ")};
  world.restore(loaded_);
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

std::vector<WrittenField> SaveTest::unseen_fields(const Json& plain, const Json& loaded,
                                                  std::string_view occasion) {
  std::vector<WrittenField> fields;
  for (FieldDifference& difference : diff_states(plain, loaded, max_sifted_fields)) {
    if (fields.size() == max_reported_fields) break;
    const std::string kind =
        concat({occasion, without_numbers(difference.path), " ",
                state_around(plain, difference.path), " ", state_around(loaded, difference.path)});
    if (seen_fields_.insert(kind).second) fields.push_back({.values = std::move(difference)});
  }
  return fields;
}

void SaveTest::investigate(World& world, const TickInput& input, Diagnostics& reports) {
  std::ranges::move(world.take_reports(), std::back_inserter(reports));
  const Snapshot after = world.snapshot();
  const Json plain = world.to_json({.cosmetic = false});
  world.restore(after_loaded_);
  std::vector<WrittenField> fields = unseen_fields(plain, world.to_json({.cosmetic = false}), "");
  for (const Snapshot* start : {&loaded_, &before_}) {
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
  const auto by_a_hook = [](const WrittenField& field) {
    return !field.writer.empty() && field.writer != engine_writer;
  };
  // What no hook wrote mostly follows from what one did, so it is reported only on its own.
  if (!divergences_.empty() || std::ranges::any_of(fields, by_a_hook)) {
    std::erase_if(fields, std::not_fn(by_a_hook));
  }
  std::map<std::string, std::vector<WrittenField>> by_hook;
  for (WrittenField& field : fields) {
    const std::string hook = by_a_hook(field) ? without_instance(field.writer) : "the game";
    by_hook[hook].push_back(std::move(field));
  }
  for (auto& [hook, written] : by_hook) {
    if (!seen_hooks_.insert(hook).second) continue;
    divergences_.push_back({.tick = tick, .fields = std::move(written)});
    reports.push_back(inexact_state(hook, divergences_.back()));
  }
}

}  // namespace tw
