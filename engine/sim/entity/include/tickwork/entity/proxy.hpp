#pragma once

#include <tickwork/entity/entity.hpp>
#include <tickwork/entity/function_ref.hpp>

namespace tw {

class World;

namespace detail {

/// What every proxy can do: read the world, and change how sprites look. Each setter does nothing
/// to an entity that has no sprite.
class ProxyBase {
public:
  ProxyBase() = default;
  ProxyBase(const ProxyBase&) = delete;
  ProxyBase& operator=(const ProxyBase&) = delete;
  virtual ~ProxyBase() = default;

  /// The entity that it was called on.
  Entity entity;

  static void set_tint(Entity target, Color tint);
  static void set_flash(Entity target, float flash);
  static void set_visible(Entity target, bool visible);
  static void set_layer(Entity target, int layer);
  static void set_offset(Entity target, Vec2 offset);
};

using ProxyCall = FunctionRef<void(ProxyBase&)>;

struct ProxyType {
  const CatalogueEntry* interface_entry;
  void (*make_and_call)(Entity entity, ProxyCall call);
};

template <class P>
void make_and_call(Entity entity, ProxyCall call) {
  P proxy;
  proxy.entity = entity;
  call(proxy);
}

template <class Interface>
inline const CatalogueEntry registered_interface{"proxy_interface", type_name<Interface>, nullptr};

template <class Interface, class P>
inline constexpr ProxyType proxy_type{&registered_interface<Interface>, &make_and_call<P>};

void write_proxy_schema(ValueWriter& writer, const CatalogueEntry& entry);

template <class Interface, class P>
inline const CatalogueEntry registered_proxy{"proxy", type_name<P>, nullptr,
                                             &proxy_type<Interface, P>, &write_proxy_schema};

void call_proxy(Entity entity, const ProxyType& stand_in, ProxyCall call);
void bind_proxy(Entity entity, const CatalogueEntry& implementation);

}  // namespace detail

/// What gameplay can ask of an entity's looks, without knowing the prefab. Its methods are virtual
/// and return nothing; their own bodies, usually empty, are the stand-in:
///
///     struct TeamColour : tw::ProxyInterface<TeamColour> {
///       virtual void paint(tw::Color) {}
///     };
///     entity.proxy(&TeamColour::paint, red);
///
/// During the call the world is read-only, so a proxy cannot make a decision or change a hash.
template <class Self>
struct ProxyInterface : detail::ProxyBase {
  static const void* tw_register() { return &detail::registered_interface<Self>; }
  template <class Call>
  static void tw_call(Entity target, const Call& call) {
    detail::call_proxy(target, detail::proxy_type<Self, Self>,
                       [&](detail::ProxyBase& proxy) { call(static_cast<Self&>(proxy)); });
  }
};

/// One implementation of an interface, which a prefab chooses by name. It is made afresh for each
/// call, so it keeps nothing.
///
///     struct PaintBanner : tw::Proxy<PaintBanner, TeamColour> {
///       void paint(tw::Color colour) override { set_tint(entity.slot("banner"), colour); }
///     };
///     TW_REGISTER(PaintBanner)
template <class Self, class Interface>
struct Proxy : Interface {
  static const void* tw_register() { return &detail::registered_proxy<Interface, Self>; }
  static void tw_bind(Entity target) {
    detail::bind_proxy(target, detail::registered_proxy<Interface, Self>);
  }
};

/// For a world that is never drawn: every proxy is its stand-in, until the world is next loaded.
void use_proxy_stand_ins(World& world, bool stand_ins = true);

}  // namespace tw
