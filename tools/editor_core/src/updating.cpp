#include <algorithm>

#include "editor_state.hpp"

namespace tw::editor {
namespace {

/// A panel may answer a change with another, but two must not keep each other going.
constexpr int max_passes = 8;

Clock::time_point from_now(double seconds) {
  return Clock::now() +
         std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

}  // namespace

Changes Changes::everything() {
  return {.document = true,
          .structure = true,
          .selection = true,
          .assets = true,
          .schema = true,
          .history = true,
          .log = true};
}

bool Changes::any() const {
  return document || structure || selection || assets || schema || history || log ||
         !entities.empty() || !documents.empty();
}

void Editor::State::wake() {
  stirred.notify_all();
  if (host.wake) host.wake();
}

void Editor::State::ask_to_follow() {
  std::unique_lock guard(mutex);
  if (std::exchange(must_follow, true)) return;
  guard.unlock();
  wake();
}

void Editor::State::start_thread(std::function<void(const std::stop_token&)> work) {
  threads.remove_if([](const Background& each) { return each.has_ended.load(); });
  Background& slot = threads.emplace_back();
  slot.thread = std::jthread([this, &slot, work = std::move(work)](const std::stop_token& closing) {
    try {
      work(closing);
    } catch (const std::exception& error) {
      editor.log("editor", concat({"error: ", error.what()}));
    }
    slot.has_ended = true;
  });
}

bool Editor::State::tell_panels() {
  int passes = 0;
  for (; passes < max_passes && changes.any(); ++passes) {
    const Changes told = std::exchange(changes, {});
    // NOLINTBEGIN(modernize-loop-convert): either list may grow meanwhile.
    for (std::size_t index = 0, count = listeners.size(); index < count; ++index)
      listeners[index](told);
    for (std::size_t index = 0, count = panels.size(); index < count; ++index)
      panels[index]->update(told);
    // NOLINTEND(modernize-loop-convert)
  }
  return passes > 0;
}

void Editor::post(std::function<void()> task) {
  std::unique_lock guard(state_->mutex);
  state_->posted.push_back(std::move(task));
  guard.unlock();
  state_->wake();
}

void Editor::in_background(std::function<void(const std::stop_token&)> work,
                           std::function<void()> done) {
  ++state_->unsettled;
  state_->start_thread([this, work = std::move(work),
                        done = std::move(done)](const std::stop_token& closing) mutable {
    try {
      work(closing);
    } catch (const std::exception& error) {
      log("editor", concat({"error: ", error.what()}));
    }
    post([this, done = std::move(done)] {
      --state_->unsettled;
      if (done) done();
    });
  });
}

void Editor::after(double seconds, std::function<void()> task) {
  state_->timers.emplace(from_now(seconds), std::move(task));
}

bool Editor::update() {
  State& state = *state_;
  std::unique_lock guard(state.mutex);
  std::vector<std::function<void()>> tasks = std::exchange(state.posted, {});
  const bool follows = std::exchange(state.must_follow, false);
  guard.unlock();
  const auto not_due = state.timers.upper_bound(Clock::now());
  for (auto timer = state.timers.begin(); timer != not_due; timer = state.timers.erase(timer))
    tasks.push_back(std::move(timer->second));

  if (follows) state.follow();
  // The panels hear first, so that no task finds one pointing at a node that has gone.
  bool has_news = state.tell_panels();
  for (const std::function<void()>& task : tasks) task();
  has_news = state.tell_panels() || has_news;
  return has_news || !tasks.empty();
}

std::optional<double> Editor::seconds_to_wait() const {
  if (state_->changes.any()) return 0;
  if (state_->timers.empty()) return std::nullopt;
  return std::max(
      std::chrono::duration<double>(state_->timers.begin()->first - Clock::now()).count(), 0.0);
}

bool Editor::update_until(const std::function<bool()>& holds, double timeout_seconds) {
  constexpr double longest_nap_seconds = 0.05;
  const Clock::time_point deadline = from_now(timeout_seconds);
  for (update(); !holds(); update()) {
    if (Clock::now() > deadline) return false;
    const double nap = std::min(seconds_to_wait().value_or(1), longest_nap_seconds);
    std::unique_lock guard(state_->mutex);
    state_->stirred.wait_until(guard, from_now(nap),
                               [&] { return state_->must_follow || !state_->posted.empty(); });
  }
  return true;
}

void Editor::settle() {
  constexpr double patience_seconds = 600;
  state_->ask_to_follow();
  update_until([&] { return state_->unsettled == 0; }, patience_seconds);
  update();
}

}  // namespace tw::editor
