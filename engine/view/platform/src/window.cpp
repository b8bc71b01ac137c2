#include <algorithm>
#include <bit>

#include <SDL3/SDL.h>
#include <SDL3/SDL_vulkan.h>

#include <tickwork/core/text.hpp>
#include <tickwork/platform/window.hpp>

namespace tw {
namespace {

SDL_Window* sdl_window(void* window) { return static_cast<SDL_Window*>(window); }

Diagnostic no_display(std::string_view cause) {
  return {.code = "window.no_display",
          .message = concat({"cannot open a window: ", cause}),
          .remedy =
              "Run this on a desktop (is DISPLAY or WAYLAND_DISPLAY set?), or add "
              "--headless, with --screenshot FILE.png for a picture."};
}

/// With no display SDL settles for a window that nobody can see, or close.
bool fell_back_to_no_display() {
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  return (driver == "offscreen" || driver == "dummy") &&
         SDL_GetHint(SDL_HINT_VIDEO_DRIVER) == nullptr;
}

/// libwayland prints an error of its own if it is tried where it cannot work.
void rule_out_wayland_if_absent() {
#ifdef __linux__
  if (SDL_getenv("XDG_RUNTIME_DIR") == nullptr && SDL_getenv("WAYLAND_DISPLAY") == nullptr) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "x11", SDL_HINT_DEFAULT);
  }
#endif
}

/// SDL 3.2.10 takes libXi as optional, and then crashes in X11_InitPen without it.
bool rule_out_x11_if_incomplete() {
#ifdef __linux__
  if (SDL_SharedObject* library = SDL_LoadObject("libXi.so.6")) {
    SDL_UnloadObject(library);
    return false;
  }
  const char* asked = SDL_GetHint(SDL_HINT_VIDEO_DRIVER);
  if (asked != nullptr && SDL_strstr(asked, "x11") == nullptr) return false;
  return SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "wayland", SDL_HINT_OVERRIDE);
#else
  return false;
#endif
}

IVec2 size_for_desktop(IVec2 view_size) {
  SDL_Rect desktop{};
  if (!SDL_GetDisplayUsableBounds(SDL_GetPrimaryDisplay(), &desktop)) return view_size;
  const Vec2 room = to_vec2({desktop.w, desktop.h}) * 0.9F / to_vec2(view_size);
  const float scale = std::min(room.x, room.y);
  return floor_to_int(to_vec2(view_size) * (scale >= 1 ? tw::floor(scale) : scale));
}

Result<SDL_Window*> create_window(const WindowOptions& options) {
  if (fell_back_to_no_display()) return failure(no_display("there is no display"));
  if (!SDL_Vulkan_LoadLibrary(nullptr)) {
    return failure({.code = "vulkan.missing",
                    .message = concat({"drawing needs Vulkan 1.3, but no loader or driver for it "
                                       "was found (",
                                       SDL_GetError(), ")"}),
                    .remedy = "Install or update the graphics driver (on Debian: libvulkan1 and "
                              "mesa-vulkan-drivers). --headless without --screenshot needs none."});
  }
  const IVec2 size = options.size ? *options.size : size_for_desktop(options.view_size);
  const SDL_WindowFlags flags = SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE |
                                SDL_WINDOW_HIGH_PIXEL_DENSITY |
                                (options.fullscreen ? SDL_WINDOW_FULLSCREEN : 0);
  SDL_Window* window = SDL_CreateWindow(options.title.c_str(), size.x, size.y, flags);
  if (window == nullptr) return failure(no_display(SDL_GetError()));
  return window;
}

}  // namespace

void Window::Close::operator()(void* window) const {
  SDL_DestroyWindow(sdl_window(window));
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

Result<Window> Window::open(const WindowOptions& options) {
  SDL_SetAppMetadata(options.title.c_str(), nullptr, nullptr);
  rule_out_wayland_if_absent();
  const bool lacks_x11 = rule_out_x11_if_incomplete();
  if (!SDL_InitSubSystem(SDL_INIT_VIDEO)) {
    return failure(no_display(lacks_x11 ? "there is no Wayland, and X11 needs libXi.so.6 (on "
                                          "Debian: libxi6), which is not installed"
                                        : SDL_GetError()));
  }
  const Result<SDL_Window*> window = create_window(options);
  if (window) return Window(*window);
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
  return failure(window.error());
}

IVec2 Window::size_pixels() const {
  IVec2 size;
  SDL_GetWindowSizeInPixels(sdl_window(window_.get()), &size.x, &size.y);
  return size;
}

bool Window::minimised() const {
  const SDL_WindowFlags flags = SDL_GetWindowFlags(sdl_window(window_.get()));
  return (flags & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) != 0;
}

float Window::refresh_rate_hz() const {
  const SDL_DisplayMode* mode =
      SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(sdl_window(window_.get())));
  return mode != nullptr && mode->refresh_rate > 0 ? mode->refresh_rate : 60;
}

void Window::toggle_fullscreen() {
  SDL_Window* window = sdl_window(window_.get());
  SDL_SetWindowFullscreen(window, (SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN) == 0);
}

void Window::show_cursor(bool shown) {
  if (shown == cursor_shown_) return;
  cursor_shown_ = shown;
  if (shown) {
    SDL_ShowCursor();
  } else {
    SDL_HideCursor();
  }
}

std::vector<const char*> Window::vulkan_extensions() {
  Uint32 count = 0;
  const char* const* names = SDL_Vulkan_GetInstanceExtensions(&count);
  return {names, names + count};
}

Result<std::uint64_t> Window::make_surface(void* vulkan_instance) {
  VkSurfaceKHR surface{};
  if (!SDL_Vulkan_CreateSurface(sdl_window(window_.get()), static_cast<VkInstance>(vulkan_instance),
                                nullptr, &surface)) {
    return failure({.code = "window.no_surface",
                    .message = concat({"Vulkan cannot draw in the window: ", SDL_GetError()}),
                    .remedy = "Update the graphics driver."});
  }
  return std::bit_cast<std::uint64_t>(surface);
}

}  // namespace tw
