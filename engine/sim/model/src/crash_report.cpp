#include <atomic>
#include <memory>
#include <utility>

#include <tickwork/core/log.hpp>
#include <tickwork/json/json_reader.hpp>
#include <tickwork/model/crash_report.hpp>
#include <tickwork/state/json_form.hpp>

#include "command_reader.hpp"
#include "core.hpp"

namespace tw::modelling {
namespace {

constexpr std::string_view report_format = "tickwork crash report";
constexpr int report_version = 1;

constinit std::atomic<CrashSink> installed_crash_sink = nullptr;

Json make_report(const Core& core, const Order& order, const Diagnostic& error) {
  const Node& root = core.transaction().root();
  Json report = Json::object({{"format", report_format}, {"version", report_version}});
  report.set("error", to_string(error));
  report.set("command", Json::object())
      .set(order.cause().name(), to_json(*order.value.type(), order.value.get()));
  report.set("player", order.player);
  // A world's command may have read any of the world.
  if (core.world() != nullptr) {
    report.set("world", core.world()->to_json());
  } else {
    report.set("state", to_json(described_type(root), address_of(root)));
  }
  return report;
}

auto unusable_report(Diagnostic cause) {
  cause.code = "crash_report.unusable";
  cause.message = "the crash report cannot be run: " + cause.message;
  return failure(std::move(cause));
}

Result<> check_report_format(const Json& report) {
  const auto has = [&](std::string_view key, const Json& value) {
    return report.contains(key) && report.at(key) == value;
  };
  if (!has("format", report_format) || !report.contains("command") || !report.contains("player") ||
      report.contains("world") == report.contains("state")) {
    return unusable_report(error_at(report, "", "it is not one, or parts of it are missing"));
  }
  if (!has("version", report_version)) {
    return unusable_report(error_at(report, "", "another version of the engine wrote it"));
  }
  return {};
}

/// Runs the report's command on the model that `prepare` gives for its root.
template <class Prepare>
Result<> rerun_command(const Json& report, Prepare prepare) {
  const auto player = read_int(report.at("player"), "player", INT32_MIN, INT32_MAX);
  if (!player) return unusable_report(player.error());
  Result<Order> order = read_json_command(report.at("command"), false);
  if (!order) return unusable_report(order.error());
  order->player = static_cast<int>(*player);
  const Result<ModelBase*> model = prepare(order->type->root());
  if (!model) return unusable_report(model.error());
  Diagnostic error;
  const Outcome outcome = (*model)->tw_core().execute(std::move(*order), &error);
  if (outcome.status == Outcome::Status::failed) return failure(std::move(error));
  return {};
}

Result<> rerun_alone(const Json& report) {
  std::shared_ptr<ModelBase> model;
  return rerun_command(report, [&](const RootType& type) {
    model.reset(type.create(nullptr), type.destroy);
    return model->load(report.at("state")).map([&] { return model.get(); });
  });
}

Result<> rerun_in_world(const Json& report, World& world) {
  if (const Result<> loaded = world.load(report.at("world")); !loaded) {
    return unusable_report(loaded.error());
  }
  Result<> outcome;
  const Result<> ran = world.run([&] {
    outcome = rerun_command(
        report, [](const RootType& type) { return Result<ModelBase*>(&world_model(type)); });
  });
  return ran ? outcome : ran;
}

}  // namespace

void report_crash(const Core& core, const Order& order, const Diagnostic& error) {
  Diagnostic told = error;
  told.message = concat({order.cause().name(), " failed, and was reverted: ", error.message});
  if (const CrashSink sink = installed_crash_sink.load()) {
    const Json report = make_report(core, order, error);
    // What the host allocates is no part of the world.
    const detail::WorldScopeBase outside({});
    told.remedy += (told.remedy.empty() ? "" : " ") + sink(report);
  }
  if (core.world() == nullptr) {
    log(told);
    return;
  }
  const Place& place = error.place;
  const std::string where =
      place.file.empty() ? "" : concat({" (", place.file, ":", place.line, ")"});
  core.world()->report(Severity::error, told.code, {told.message, where}, {told.remedy});
}

}  // namespace tw::modelling

namespace tw {

CrashSink set_crash_sink(CrashSink sink) { return modelling::installed_crash_sink.exchange(sink); }

Result<> rerun_crash_report(const Json& report, World& world) {
  return modelling::check_report_format(report).and_then([&] {
    return report.contains("world") ? modelling::rerun_in_world(report, world)
                                    : modelling::rerun_alone(report);
  });
}

}  // namespace tw
