#include <algorithm>

#include <tickwork/reactive/alarm.hpp>
#include <tickwork/state/current_world.hpp>

namespace tw {
namespace {

struct SetAlarm {
  std::uint64_t id = 0;
  detail::Listener listener;
  int ticks_left = 0;  ///< 0 once it is over.
  int period_ticks = 0;
  std::int64_t set_on_tick = 0;
  TW_FIELDS(id, listener, ticks_left, period_ticks, set_on_tick)

  [[nodiscard]] bool pending() const {
    return ticks_left > 0 && listener.callback != nullptr && listener.owner.alive();
  }
};

struct Alarms {
  static constexpr std::string_view tw_name = "alarms";
  static constexpr int tw_order = 11;

  std::uint64_t last_id = 0;
  Vector<SetAlarm> pending;  ///< By ID.
  TW_FIELDS(last_id, pending)

  /// The size of the list if there is none.
  [[nodiscard]] std::size_t index_of(std::uint64_t id) const {
    const auto found = std::ranges::lower_bound(pending, id, {}, &SetAlarm::id);
    return found != pending.end() && found->id == id ? found - pending.begin() : pending.size();
  }

  void tw_phase(World& world, Phase phase) {
    if (phase == Phase::scheduled) ring(world.tick());
    if (phase == Phase::end)
      std::erase_if(pending, [](const SetAlarm& of) { return !of.pending(); });
  }

  void ring(std::int64_t tick) {
    // NOLINTNEXTLINE(modernize-loop-convert): a callback may set more, and so move the list.
    for (std::size_t index = 0, end = pending.size(); index < end; ++index) {
      SetAlarm& alarm = pending[index];
      if (alarm.set_on_tick == tick || !alarm.pending() || alarm.listener.owner.paused()) continue;
      if (--alarm.ticks_left != 0) continue;
      alarm.ticks_left = alarm.period_ticks;
      const detail::Listener listener = alarm.listener;
      listener.notify(nullptr, nullptr);
    }
  }
};

}  // namespace

Alarm detail::set_alarm(const Listener& listener, int delay_ticks, bool repeats) {
  Alarms& alarms = shared<Alarms>();
  const int ticks = std::max(delay_ticks, 1);
  alarms.pending.push_back(
      {++alarms.last_id, listener, ticks, repeats ? ticks : 0, current_tick()});
  return {alarms.last_id};
}

int Alarm::ticks_left() const {
  const auto* alarms = viewed_world().find_part<Alarms>();
  if (alarms == nullptr) return 0;
  const std::size_t index = alarms->index_of(id);
  const bool is_set = index < alarms->pending.size() && alarms->pending[index].pending();
  return is_set ? alarms->pending[index].ticks_left : 0;
}

void Alarm::cancel() const {
  if (!pending()) return;
  Alarms& alarms = shared<Alarms>();
  alarms.pending[alarms.index_of(id)].ticks_left = 0;
}

}  // namespace tw
