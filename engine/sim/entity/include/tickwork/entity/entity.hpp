#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

#include <tickwork/entity/components.hpp>
#include <tickwork/entity/key.hpp>
#include <tickwork/process/process_base.hpp>
#include <tickwork/state/containers.hpp>

namespace tw {

class Playing;
template <class T>
class ValueRef;

namespace detail {

struct BehaviourType;

inline constexpr unsigned entity_index_bits = 20;

/// What `set` and `add` take for a `T`: the `T`, or what a reactive variable holds.
template <class T>
struct Assigned {
  using Type = T;
};
template <class T>
  requires requires { typename T::TwAssigned; }
struct Assigned<T> {
  using Type = typename T::TwAssigned;
};

}  // namespace detail

/// A handle to an entity of the current world. It is safe to keep: once the entity has been killed
/// the handle stays dead for good. A dead or empty handle has no values, tags or relatives, and
/// asking it for something that must exist, or changing it, faults.
///
/// A reference to a value or behaviour is good until the end of the tick, whatever is added,
/// removed or killed meanwhile. Across a wait, keep the handle or a `ValueRef`.
///
/// In a view, use the methods that return copies or `const`: `read`, not `get`.
class Entity {
public:
  constexpr Entity() = default;
  [[nodiscard]] static constexpr Entity from_raw(std::uint32_t id) { return Entity(id); }
  /// 0 for the empty handle.
  [[nodiscard]] constexpr std::uint32_t raw() const { return id_; }
  /// Small, and unique among the living: for tables kept outside the world.
  [[nodiscard]] constexpr std::uint32_t index() const {
    return id_ & ((1U << detail::entity_index_bits) - 1);
  }
  friend constexpr auto operator<=>(Entity left, Entity right) = default;

  [[nodiscard]] bool alive() const;
  explicit operator bool() const { return alive(); }
  /// Ends its descendants and then itself: each one's process, then its behaviours, then its
  /// values. Does nothing if it is dead.
  void kill() const;

  /// Empty if it has none.
  [[nodiscard]] Name name() const;
  void set_name(Name name) const;
  /// The prefab that it was made from, if any.
  [[nodiscard]] Name prefab() const;

  // Values and tags.

  [[nodiscard]] bool has(const AnyKey& key) const;
  /// These two fault, naming the entity and key, if there is no such value.
  template <class T>
  [[nodiscard]] T& get(const Key<T>& key) const {
    return *static_cast<T*>(get_value(key));
  }
  template <class T>
  [[nodiscard]] const T& read(const Key<T>& key) const {
    return *static_cast<const T*>(read_value(key));
  }
  /// These two give null instead.
  template <class T>
  [[nodiscard]] T* try_get(const Key<T>& key) const {
    return static_cast<T*>(try_get_value(key));
  }
  template <class T>
  [[nodiscard]] const T* try_read(const Key<T>& key) const {
    return static_cast<const T*>(try_read_value(key));
  }
  /// Faults if it has the value already.
  template <class T>
  T& add(const Key<T>& key) const {
    return *static_cast<T*>(add_value(key));
  }
  template <class T>
  T& add(const Key<T>& key, typename detail::Assigned<T>::Type value) const {
    T& added = add(key);
    added = std::move(value);
    return added;
  }
  /// Adds the value, or replaces it.
  template <class T>
  T& set(const Key<T>& key, typename detail::Assigned<T>::Type value) const {
    T& held = get_or_add(key);
    held = std::move(value);
    return held;
  }
  template <class T>
  [[nodiscard]] T& get_or_add(const Key<T>& key) const {
    return *static_cast<T*>(ensure_value(key));
  }
  /// Adding a tag twice does nothing.
  void add(const Tag& tag) const;
  /// False if it had no such value or tag.
  bool remove(const AnyKey& key) const;  // NOLINT(modernize-use-nodiscard)
  /// A reference that may be kept. Faults if there is no such value.
  template <class T>
  [[nodiscard]] ValueRef<T> ref(const Key<T>& key) const {
    return ValueRef<T>(*this, key);
  }

  // The scene hierarchy.

  [[nodiscard]] Entity parent() const;
  [[nodiscard]] Entity first_child() const;
  [[nodiscard]] Entity next_sibling() const;
  /// Copies, in the order of attaching, with parents before their children.
  [[nodiscard]] Vector<Entity> children() const;
  [[nodiscard]] Vector<Entity> descendants() const;
  /// By name, or by names with slashes between: "arm/hand". Empty if there is none.
  [[nodiscard]] Entity child(std::string_view path) const;
  /// Makes it the last child of `parent`, or a root. It keeps its transform, which is then relative
  /// to the new parent. Faults on a cycle.
  void set_parent(Entity parent) const;
  /// The same, but it stays where it is in the world.
  void set_parent_in_place(Entity parent) const;

  // Place. `transform` is relative to the parent; the others are in the world.

  [[nodiscard]] Transform& transform() const { return get(builtin::transform); }
  [[nodiscard]] Transform world_transform() const;
  [[nodiscard]] Vec2 position() const;
  void set_position(Vec2 position) const;
  void move_by(Vec2 offset) const { set_position(position() + offset); }
  /// Moves it with no interpolation in the drawn picture.
  void teleport(Vec2 position) const;
  [[nodiscard]] float rotation() const { return world_transform().rotation; }
  void set_rotation(float angle) const;

  // The same in 3D. Changing any of these gives it a `Transform3D`, if it had none.

  [[nodiscard]] Transform3D& transform_3d() const { return get_or_add(builtin::transform_3d); }
  [[nodiscard]] Transform3D world_transform_3d() const;
  [[nodiscard]] Vec3 position_3d() const { return world_transform_3d().position; }
  void set_position_3d(Vec3 position) const;
  void teleport_3d(Vec3 position) const;
  [[nodiscard]] Quat rotation_3d() const { return world_transform_3d().rotation; }
  void set_rotation_3d(Quat rotation) const;

  // Its sprite.

  [[nodiscard]] Sprite& sprite() const { return get(builtin::sprite); }
  /// Starts a clip of the sprite's sheet, unless that clip is the current one. With `co_await`, it
  /// always starts the clip from its first frame, and waits until that has been shown through once.
  Playing play(Name clip) const;  // NOLINT(modernize-use-nodiscard)
  /// Starts a clip from its first frame, and returns its length in ticks.
  int restart(Name clip) const;  // NOLINT(modernize-use-nodiscard)
  /// Stops any clip, and shows a named frame.
  void show_frame(Name frame) const;
  /// Whether the clip has been shown through once. True if there is none.
  [[nodiscard]] bool clip_finished() const;

  // Behaviours: at most one of each type. See behaviour.hpp.

  /// It catches up at once (`init`, `enable`), and first updates in the next pass that starts.
  template <class B>
  B& add_behaviour(B behaviour = {}) const {
    B* added = ::new (attach_behaviour(B::tw_behaviour_type())) B(std::move(behaviour));
    start_behaviour(added);
    return *added;
  }
  /// It winds down at once (`disable`, `dispose`). False if there was none.
  template <class B>
  bool remove_behaviour() const {  // NOLINT(modernize-use-nodiscard)
    return remove_behaviour(B::tw_behaviour_type());
  }
  /// Null if it has none.
  template <class B>
  [[nodiscard]] B* behaviour() const {
    return static_cast<B*>(find_behaviour(B::tw_behaviour_type()));
  }
  template <class B>
  [[nodiscard]] bool has_behaviour() const {
    return has_behaviour(B::tw_behaviour_type());
  }
  template <class B>
  void set_behaviour_enabled(bool enabled) const {
    set_behaviour_enabled(B::tw_behaviour_type(), enabled);
  }
  /// Switches all of its behaviours, whatever each one's own switch says.
  void set_enabled(bool enabled) const;
  [[nodiscard]] bool enabled() const;
  /// Runs an installer: `entity.install(Health{.max = 50})`.
  template <class I>
  void install(const I& installer) const {
    I::tw_install(*this, installer);
  }

  // Its owning process. A process owns at most one entity, and an entity has at most one owner.

  /// Dead if it has none.
  [[nodiscard]] ProcessHandle owner() const;
  /// Null unless its owner is a `P`. A view uses `tw::Handle<P>(entity.owner()).read()`.
  template <class P>
  [[nodiscard]] P* process() const {
    return Handle<P>(owner()).get();
  }
  /// False, changing nothing, if either is dead or already taken.
  [[nodiscard]] bool claim(ProcessHandle process) const;
  /// Its owner lives on, and owns nothing.
  void release() const;
  /// Spawns a process that owns it, by default in the `entity` bucket. It takes what `tw::spawn`
  /// does: any `Args`, and then `SpawnOptions`. The process starts with the entity's mask,
  /// besides its own. Faults if it has an owner.
  template <class P>
    requires(!requires { typename P::Args; })
  Handle<P> start(const SpawnOptions& options = {}) const {
    const Handle<P> handle(activate_owner(detail::ProcessTypeOf<P>::get(), options));
    if (P* process = handle.get()) process->schedule_init();
    return handle;
  }
  template <class P>
  Handle<P> start(typename P::Args arguments = {}, const SpawnOptions& options = {}) const {
    const Handle<P> handle(activate_owner(detail::ProcessTypeOf<P>::get(), options));
    if (P* process = handle.get()) process->schedule_init(std::move(arguments));
    return handle;
  }
  /// Kills any owner, and starts another in its place. The entity keeps all that it has.
  template <class P>
    requires(!requires { typename P::Args; })
  Handle<P> swap_owner(const SpawnOptions& options = {}) const {
    return start<P>(dismiss_owner(options));
  }
  template <class P>
  Handle<P> swap_owner(typename P::Args arguments = {}, const SpawnOptions& options = {}) const {
    return start<P>(std::move(arguments), dismiss_owner(options));
  }
  /// An entity outlives its owner unless this is set. Then it is killed later in the same tick.
  void set_ends_with_process(bool ends) const;

  /// While it shares a flag with `tw::blocking_mask()`, its behaviours, clip, sensor and alarms
  /// stand still. It starts as its parent's, or else as `pausable`.
  [[nodiscard]] Mask mask() const;
  void set_mask(Mask mask) const;
  [[nodiscard]] bool paused() const;

  // Messages go to its owner. With none, the answer is `gone`, or false.

  Delivery send(const Message& message) const;  // NOLINT(modernize-use-nodiscard)
  bool post(const Message& message) const;      // NOLINT(modernize-use-nodiscard)
  /// Sends down the scene hierarchy, parents first. True if any owner handled it.
  // NOLINTNEXTLINE(modernize-use-nodiscard)
  bool broadcast(const Message& message, Reach reach = Reach::subtree) const;

  // Proxies. See proxy.hpp.

  /// The entity that a designer bound to this name. Faults if there is none.
  [[nodiscard]] Entity slot(Name slot) const;
  [[nodiscard]] Entity try_slot(Name slot) const;
  void bind_slot(Name slot, Entity target) const;
  /// Calls the implementation that is bound to the method's interface, or else its stand-in.
  template <class Interface, class... Parameters, class... Arguments>
  void proxy(void (Interface::*method)(Parameters...), Arguments&&... arguments) const {
    Interface::tw_call(*this, [&](Interface& proxy) { (proxy.*method)(arguments...); });
  }
  template <class Implementation>
  void bind_proxy() const {
    Implementation::tw_bind(*this);
  }

  TW_FIELDS(id_)
  /// A number or null in a save; in a scene or prefab, an entity's ID.
  void tw_write(ValueWriter& writer) const;
  void tw_read(ValueReader& reader, const Json& json);

private:
  explicit constexpr Entity(std::uint32_t id) : id_(id) {}

  [[nodiscard]] void* get_value(const AnyKey& key) const;
  [[nodiscard]] void* try_get_value(const AnyKey& key) const;
  [[nodiscard]] const void* read_value(const AnyKey& key) const;
  [[nodiscard]] const void* try_read_value(const AnyKey& key) const;
  [[nodiscard]] void* add_value(const AnyKey& key) const;
  [[nodiscard]] void* ensure_value(const AnyKey& key) const;

  [[nodiscard]] ProcessHandle activate_owner(const ProcessType& type, SpawnOptions options) const;
  [[nodiscard]] SpawnOptions dismiss_owner(SpawnOptions options) const;

  [[nodiscard]] void* attach_behaviour(const detail::BehaviourType& type) const;
  static void start_behaviour(void* behaviour);
  [[nodiscard]] bool remove_behaviour(const detail::BehaviourType& type) const;
  [[nodiscard]] void* find_behaviour(const detail::BehaviourType& type) const;
  [[nodiscard]] bool has_behaviour(const detail::BehaviourType& type) const;
  void set_behaviour_enabled(const detail::BehaviourType& type, bool enabled) const;

  std::uint32_t id_ = 0;
};

/// What `Entity::play` returns: await it, or drop it.
class Playing : public detail::Awaitable<Playing> {
public:
  static constexpr bool saved_whole = true;

  Playing() = default;
  Playing(Entity entity, Name clip) : entity_(entity), clip_(clip) {}

  [[nodiscard]] static bool await_ready() { return false; }
  void begin(detail::Strand& strand) const {
    // A wait that is loaded from a save names no clip, and has its time filled in afterwards.
    strand.ticks_left = clip_.empty() ? 1 : static_cast<std::uint32_t>(entity_.restart(clip_));
  }
  void await_resume() const {}

private:
  Entity entity_;
  Name clip_;
};

struct EntityOptions {
  Name name;
  Entity parent;
  Vec2 position;  ///< Relative to the parent, like the next two.
  float rotation = 0;
  Vec2 scale{1, 1};
};

/// Births an entity that has only a transform. About a million can be alive at once.
Entity create_entity(const EntityOptions& options = {});

/// The oldest living entity of that name, or the empty handle. It searches, so keep the result.
[[nodiscard]] Entity find_entity(Name name);
[[nodiscard]] std::size_t entity_count();

/// "hero#3", as in the paths of a world's JSON.
[[nodiscard]] std::string to_string(Entity entity);

}  // namespace tw
