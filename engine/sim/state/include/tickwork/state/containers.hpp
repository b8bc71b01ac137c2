#pragma once

#include <string>
#include <vector>

#include <tickwork/state/allocator.hpp>

namespace tw {

/// `std::vector`, in world memory.
template <class T>
using Vector = std::vector<T, WorldAllocator<T>>;

/// `std::string`, in world memory. For a fixed set of spellings, `Name` is cheaper.
using String = std::basic_string<char, std::char_traits<char>, WorldAllocator<char>>;

}  // namespace tw
