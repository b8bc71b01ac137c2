#include <algorithm>

#include <SDL3/SDL.h>

#include <tickwork/core/text.hpp>
#include <tickwork/platform/window.hpp>

namespace tw {

Result<std::string> user_folder(std::string_view game_name) {
  // The name must stay one folder, on every system.
  std::string name(game_name.empty() ? "_" : game_name);
  std::ranges::replace_if(
      name,
      [](char letter) {
        return static_cast<unsigned char>(letter) < ' ' ||
               std::string_view("/\\:*?\"<>|.").find(letter) != std::string_view::npos;
      },
      '_');
  char* path = SDL_GetPrefPath("tickwork", name.c_str());
  if (path == nullptr) {
    return failure({.code = "player.no_user_folder",
                    .message = concat({"there is nowhere to keep your files: ", SDL_GetError()}),
                    .remedy = "Name a folder with --user-folder."});
  }
  std::string folder = path;
  SDL_free(path);
  std::ranges::replace(folder, '\\', '/');
  return folder;
}

}  // namespace tw
