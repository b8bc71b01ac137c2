#pragma once

#include <cstdint>

#include <tickwork/entity/behaviour.hpp>
#include <tickwork/entity/entity.hpp>

namespace tw {

/// What a subscription, an alarm or a term of an expression ends with: an entity, a behaviour that
/// is on one, or a process. Pass the entity, or `*this`.
class Owner {
public:
  Owner() = default;
  Owner(Entity entity) : entity_(entity) {}
  Owner(const ProcessBase& process) : process_(process.handle()) {}
  template <class B>
  Owner(const Behaviour<B>& behaviour)
      : Owner(detail::identify_behaviour(&static_cast<const B&>(behaviour))) {}

  [[nodiscard]] bool alive() const;
  [[nodiscard]] bool paused() const;
  /// Empty for a process.
  [[nodiscard]] Entity entity() const { return entity_; }
  /// The zero handle for an entity or a behaviour.
  [[nodiscard]] ProcessHandle process() const { return process_; }
  /// A serial of 0 means that it is no behaviour.
  [[nodiscard]] detail::BehaviourId behaviour() const { return {entity_, behaviour_}; }

  bool operator==(const Owner&) const = default;
  TW_FIELDS(entity_, behaviour_, process_)

private:
  explicit Owner(detail::BehaviourId id) : entity_(id.entity), behaviour_(id.serial) {}

  Entity entity_;
  ProcessHandle process_;
  std::uint64_t behaviour_ = 0;
};

}  // namespace tw
