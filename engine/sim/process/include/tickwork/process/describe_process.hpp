#pragma once

#include <new>
#include <type_traits>

#include <tickwork/process/describe_state.hpp>
#include <tickwork/state/catalogue.hpp>

// Turns a process's C++ type into a `ProcessType`. Games have no need of this file.

namespace tw::detail {

template <class P>
concept TakesArguments = requires { typename P::Args; };

template <class P>
void run_init(ProcessBase& process, void* /*value*/) {
  if constexpr (TakesArguments<P> && !requires(P& self) { self.init(); }) {
    static_cast<P&>(process).init(typename P::Args{});
  } else {
    static_cast<P&>(process).init();
  }
}

template <class P>
inline constexpr ActionType plain_init{.name = "init", .run = &run_init<P>, .initialises = true};

template <class P>
inline constexpr ActionType arguments_init{
    .name = "init_with_arguments",
    .value = &type_of<typename P::Args>,
    .run =
        [](ProcessBase& process, void* value) {
          static_cast<P&>(process).init(*static_cast<typename P::Args*>(value));
        },
    .initialises = true};

template <class P>
inline constexpr ActionType entity_init{
    .name = "init_from_entity",
    .run = [](ProcessBase& process,
              void* /*value*/) { static_cast<P&>(process).init_from_entity(); },
    .initialises = true};

template <class P, class A>
inline constexpr ActionType action_type{
    .name = type_name<A>, .value = &type_of<A>, .run = [](ProcessBase& process, void* value) {
      static_cast<A*>(value)->run(static_cast<P&>(process));
    }};

template <class P, class A>
inline const Listed<const ActionType*> listed_action{process_lists<P>.actions, &action_type<P, A>};

template <class P>
constexpr void fill_initialisations(ProcessType& type) {
  constexpr bool from_entity = requires { &P::init_from_entity; };
  if constexpr (from_entity) type.init_from_entity = &entity_init<P>;
  if constexpr (TakesArguments<P>) type.init_with_arguments = &arguments_init<P>;
  if constexpr (!from_entity || TakesArguments<P> || requires(P& self) { self.init(); }) {
    type.init = &plain_init<P>;
  } else {
    type.init = &entity_init<P>;
  }
}

template <class P>
constexpr void fill_hooks(ProcessType& type) {
  if constexpr (requires { &P::mailbox; }) {
    type.mailbox = [](ProcessBase& process) { return &static_cast<P&>(process).mailbox; };
  }
  if constexpr (requires { &P::on_disable; }) {
    type.on_disable = [](ProcessBase& process) { static_cast<P&>(process).on_disable(); };
  }
  if constexpr (requires { &P::fixed_update; }) {
    type.fixed_update = [](ProcessBase& process) { static_cast<P&>(process).fixed_update(); };
  }
  if constexpr (requires { &P::late_update; }) {
    type.late_update = [](ProcessBase& process) { static_cast<P&>(process).late_update(); };
  }
  if constexpr (requires { &P::on_pass; }) {
    type.on_pass = [](ProcessBase& process, Name pass) { static_cast<P&>(process).on_pass(pass); };
  }
}

template <class P>
constexpr ProcessType make_process_type() {
  static_assert(
      sizeof(P) == sizeof(ProcessBase) || RecordLayout<P>::count != 0 || DeclaresFields<P>,
      "This process has members, so list those that are state in TW_FIELDS(...)");
  static_assert(alignof(P) <= 16, "world memory is aligned to 16 bytes");
  ProcessType type{
      .name = type_name<P>,
      .id = name_id(type_name<P>),
      .fields = &type_of<P>,
      .size_bytes = sizeof(P),
      .construct = [](void* place) -> ProcessBase* { return ::new (place) P(); },
      .object = [](ProcessBase& process) -> void* { return &static_cast<P&>(process); },
      .handlers = HandlersOf<P, void>::find(),
      .lists = &process_lists<P>};
  if constexpr (Describe<P>::packed_bytes != 0) {
    type.hash = [](StateHasher& hasher, const ProcessBase& process) {
      hasher.add(static_cast<const P&>(process));
    };
  }
  if constexpr (requires { P::default_mask; }) type.default_mask = P::default_mask;
  fill_initialisations<P>(type);
  fill_hooks<P>(type);
  return type;
}

void write_process_schema(ValueWriter& writer, const CatalogueEntry& entry);

template <class P>
inline constexpr ProcessType process_type = make_process_type<P>();

template <class P>
inline const CatalogueEntry process_entry{"process", type_name<P>, &type_of<P>, &process_type<P>,
                                          &write_process_schema};

template <class P>
struct ProcessTypeOf {
  static const ProcessType& get() {
    static_cast<void>(&process_entry<P>);
    return process_type<P>;
  }
};

}  // namespace tw::detail
