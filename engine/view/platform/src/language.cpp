#include <memory>

#include <SDL3/SDL.h>

#include <tickwork/core/text.hpp>
#include <tickwork/platform/language.hpp>

namespace tw {

std::string system_language() {
  const std::unique_ptr<SDL_Locale*, void (*)(void*)> locales(SDL_GetPreferredLocales(nullptr),
                                                              SDL_free);
  const SDL_Locale* first = locales ? *locales : nullptr;
  if (first == nullptr) return {};
  return first->country != nullptr ? concat({first->language, "-", first->country})
                                   : first->language;
}

}  // namespace tw
