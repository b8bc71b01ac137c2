#pragma once

#include <set>

#include <tickwork/ui/widget.hpp>

#include "editing_bench.hpp"

namespace tw::editor::viewport {

/// Moves the viewpoint: pans, zooms, orbits, and flies while the right button is held.
class Navigator {
public:
  Navigator(EditingBench& bench, ui::Widget& area) : bench_(bench), area_(area) {}

  /// `pixel` is the pointer's place in the picture. True if the event was its own.
  bool handle(const ui::Event& event, Vec2 pixel);

private:
  enum class Gesture : std::uint8_t { pan, orbit, look };

  [[nodiscard]] bool begin(const ui::Event& event);
  [[nodiscard]] bool steer(const ui::Event& event);
  void fly_soon();

  EditingBench& bench_;
  ui::Widget& area_;
  std::optional<Gesture> gesture_;
  MouseCode button_ = MouseCode::left;
  Vec2 last_pixel_;
  std::set<ui::KeyCode> flying_keys_;
  bool is_flight_due_ = false;
};

}  // namespace tw::editor::viewport
