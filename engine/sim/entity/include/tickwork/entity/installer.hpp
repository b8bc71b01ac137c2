#pragma once

#include <tickwork/entity/entity.hpp>

namespace tw {
namespace detail {

struct InstallerType {
  std::string_view name;
  void (*install)(const void* installer, Entity entity);
};

template <class I>
inline constexpr InstallerType installer_type{type_name<I>,
                                              [](const void* installer, Entity entity) {
                                                static_cast<const I*>(installer)->install(entity);
                                              }};

template <class I>
inline const CatalogueEntry registered_installer{"installer", type_name<I>, &type_of<I>,
                                                 &installer_type<I>};

void run_installer(const InstallerType& type, const void* installer, Entity entity);

}  // namespace detail

/// A named recipe that adds values and behaviours. Its fields are its parameters, which scenes and
/// prefabs set:
///
///     struct Mover : tw::Installer<Mover> {
///       float speed = 1;
///       TW_FIELDS(speed)
///       void install(tw::Entity entity) const { ... }
///     };
///     TW_REGISTER(Mover)
template <class Self>
struct Installer {
  static const void* tw_register() { return &detail::registered_installer<Self>; }
  static void tw_install(Entity entity, const Self& installer) {
    static_cast<void>(tw_register());
    detail::run_installer(detail::installer_type<Self>, &installer, entity);
  }
};

}  // namespace tw
