#pragma once

#include <cstddef>
#include <utility>

#include <tickwork/core/fault.hpp>

namespace tw::lua {

/// The engine describes a type by plain function pointers, which a C++ type gets from templates.
/// This is a stock of them for types made at run time: each calls `Call` with its own subject.
template <auto Call, std::size_t Count, class Signature = decltype(Call)>
class Thunks;

template <auto Call, std::size_t Count, class Subject, class Returned, class... Parameters>
class Thunks<Call, Count, Returned (*)(const Subject&, Parameters...)> {
public:
  using Thunk = Returned (*)(Parameters...);

  /// For good.
  [[nodiscard]] static Thunk bind(const Subject& subject, const char* things) {
    if (used_count == Count) {
      fail("lua.too_many_types", {"scripts may declare ", Count, " ", things, " in one run"},
           {"Each edit of a declaration makes another, so start the game again."});
    }
    subjects[used_count] = &subject;
    return pick(used_count++, std::make_index_sequence<Count>());
  }

private:
  template <std::size_t Index>
  static Returned thunk(Parameters... arguments) {
    return Call(*subjects[Index], arguments...);
  }

  template <std::size_t... Index>
  static Thunk pick(std::size_t index, std::index_sequence<Index...> /*all*/) {
    static constexpr Thunk all[] = {&thunk<Index>...};
    return all[index];
  }

  static inline const Subject* subjects[Count] = {};
  static inline std::size_t used_count = 0;
};

}  // namespace tw::lua
