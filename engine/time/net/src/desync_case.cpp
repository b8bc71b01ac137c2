#include "desync_case.hpp"

#include <tickwork/state/json_form.hpp>
#include <tickwork/timeline/writers.hpp>

namespace tw::net {
namespace {

constexpr int desync_report_format = 1;
constexpr JsonLimits evidence_limits{.max_size_bytes = max_state_text_bytes,
                                     .max_values = 2'000'000};

/// Empty unless running up to the tick again gives the state that it had the first time.
std::string state_text(Predictor& predictor, std::int64_t tick, std::int64_t most_ticks) {
  const Replay& recording = predictor.session().recording();
  JsonWriter text;
  predictor.revisit(tick, most_ticks, [&](World& world) {
    const auto index = static_cast<std::size_t>(tick - recording.start.tick);
    if (index > 0 && recording.short_hashes.at(index - 1) != short_hash(world.hash())) return;
    JsonTextWriter writer(text, {.cosmetic = false});
    world.write(writer);
  });
  return text.text().size() <= max_state_text_bytes ? text.take() : "";
}

std::vector<WrittenField> compare_texts(std::string_view hosts, std::string_view guests) {
  const Result<Json> first = parse_json(hosts, "", evidence_limits);
  const Result<Json> second = parse_json(guests, "", evidence_limits);
  return first && second ? differing_fields(*first, *second) : std::vector<WrittenField>();
}

void name_writers(Divergence& divergence, Predictor& predictor, std::int64_t most_ticks) {
  predictor.revisit(divergence.tick - 1, most_ticks, [&](World& world) {
    const TickInput input = predictor.session().recording().input_of(divergence.tick);
    const Snapshot before = world.snapshot();
    const std::vector<std::string> writers = find_writers(world, paths_of(divergence.fields), [&] {
      world.restore(before);
      return world.step(input);
    });
    credit_writers(divergence.fields, writers);
  });
}

/// The other side chose the keys and the values.
std::string printable_lines(std::string_view text) {
  std::string lines;
  for (std::size_t end = 0; end != std::string_view::npos; text = text.substr(end + 1)) {
    end = text.find('\n');
    lines += printable_text(text.substr(0, end));
    if (end != std::string_view::npos) lines += '\n';
  }
  return lines;
}

Result<> write_report(DesyncReport& report, const Inquest& inquest, std::int64_t fields_tick,
                      const Replay& recording, FileSystem& files, const std::string& stem) {
  const std::string replay_path = stem + ".twreplay";
  if (Result<> written = write_replay(files, replay_path, recording); !written) return written;
  JsonWriter out(JsonStyle::readable);
  out.begin_object().member("tickwork_desync", desync_report_format);
  out.member("game", recording.start.game.name).member("replay", replay_path);
  out.member("before", "the host").member("after", name_of_seat(inquest.seat));
  out.member("fields_tick", fields_tick);
  write_members(out, report.divergence);
  const std::string path = stem + ".json";
  return files.write_atomically(path, out.end_object().take() + '\n').map([&] {
    report.path = path;
    report.replay_path = replay_path;
  });
}

}  // namespace

std::string name_of_seat(int seat) {
  return seat == no_seat ? "a spectator" : concat({"player ", seat + 1});
}

Evidence DesyncCase::own_evidence(Predictor& predictor, bool as_host) const {
  return {.of_host = as_host,
          .state = state_text(predictor, inquest.tick, most_ticks),
          .later_state = state_text(predictor, inquest.later_tick, most_ticks)};
}

Verdict close_case(const DesyncCase& desync, Predictor& predictor, FileSystem& files,
                   const std::string& stem) {
  const Inquest& inquest = desync.inquest;
  DesyncReport report{.divergence = {.tick = inquest.tick}};
  std::vector<WrittenField>& fields = report.divergence.fields;
  std::int64_t fields_tick = inquest.tick;
  if (desync.complete()) {
    fields = compare_texts(desync.of_host->state, desync.of_guest->state);
    if (fields.empty()) {
      fields = compare_texts(desync.of_host->later_state, desync.of_guest->later_state);
      fields_tick = inquest.later_tick;
    } else if (desync.involved) {
      name_writers(report.divergence, predictor, desync.most_ticks);
    }
  }

  std::string message = concat({"desync: the host and ", name_of_seat(inquest.seat),
                                " first differ in tick ", inquest.tick});
  if (fields.empty()) {
    message += ", but their states could not be compared";
  } else if (fields_tick != inquest.tick) {
    message += concat({", which did not go the same way when it was run again. In tick ",
                       fields_tick, " (the host's -> theirs):"});
  } else {
    message += " (the host's -> theirs):";
  }
  const Result<> written =
      write_report(report, inquest, fields_tick, predictor.session().recording(), files, stem);
  Diagnostic diagnostic{
      .code = "net.desync",
      .message = message + printable_lines(list_causes(report.divergence)),
      .remedy = written
                    ? concat({"Play ", report.replay_path, " with --sync-test to find the cause."})
                    : "The report could not be written: " + written.error().message,
      .place = {.file = report.path}};
  return {std::move(report), std::move(diagnostic)};
}

}  // namespace tw::net
