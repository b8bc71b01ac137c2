#pragma once

#include <tickwork/state/catalogue.hpp>

// For types that are made at run time, such as a script's. No other thread may be using the
// catalogue or a world, and the entry must not be a `const` object.

namespace tw {

/// Does nothing if it is not listed.
void remove_from_catalogue(const CatalogueEntry& entry);
/// Puts back one that was removed.
void return_to_catalogue(const CatalogueEntry& entry);

}  // namespace tw
