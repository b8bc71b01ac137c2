#include <algorithm>
#include <array>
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

std::optional<float> chosen_scale() {
  const char* text = SDL_getenv("TICKWORK_UI_SCALE");
  const auto scale = static_cast<float>(text != nullptr ? SDL_atof(text) : 0);
  if (!(scale > 0)) return std::nullopt;
  return std::clamp(scale, 0.5F, 4.0F);
}

IVec2 size_for_tool(IVec2 size) {
  const SDL_DisplayID display = SDL_GetPrimaryDisplay();
  const float scale = chosen_scale().value_or(std::max(SDL_GetDisplayContentScale(display), 1.0F));
  size = floor_to_int(to_vec2(size) * scale);
  SDL_Rect desktop{};
  if (!SDL_GetDisplayUsableBounds(display, &desktop)) return size;
  return {std::min(size.x, desktop.w), std::min(size.y, desktop.h)};
}

void set_hints(const WindowOptions& options) {
  SDL_SetHint(SDL_HINT_IME_IMPLEMENTED_UI, "composition");
  if (!options.is_tool) return;
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  // Otherwise closing it also sends "quit", and a question about unsaved work would come twice.
  SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
}

SDL_SystemCursor system_cursor(Cursor cursor) {
  constexpr std::array cursors{
      SDL_SYSTEM_CURSOR_DEFAULT,   SDL_SYSTEM_CURSOR_TEXT,        SDL_SYSTEM_CURSOR_POINTER,
      SDL_SYSTEM_CURSOR_MOVE,      SDL_SYSTEM_CURSOR_EW_RESIZE,   SDL_SYSTEM_CURSOR_NS_RESIZE,
      SDL_SYSTEM_CURSOR_CROSSHAIR, SDL_SYSTEM_CURSOR_NOT_ALLOWED, SDL_SYSTEM_CURSOR_PROGRESS};
  return cursors.at(static_cast<std::size_t>(cursor));
}

void place_across(SDL_Window* window, IVec2 size, float across) {
  SDL_Rect desktop{};
  if (!SDL_GetDisplayUsableBounds(SDL_GetPrimaryDisplay(), &desktop)) return;
  if (const int half = desktop.w / 2; size.x > half) size = {half, size.y * half / size.x};
  SDL_SetWindowSize(window, size.x, size.y);
  SDL_SetWindowPosition(
      window,
      desktop.x + to_int(static_cast<float>(desktop.w - size.x) * std::clamp(across, 0.0F, 1.0F)),
      desktop.y + std::max((desktop.h - size.y) / 2, 0));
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
  IVec2 size = options.size ? *options.size : size_for_desktop(options.view_size);
  if (options.size && options.is_tool) size = size_for_tool(size);
  const SDL_WindowFlags flags = SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE |
                                SDL_WINDOW_HIGH_PIXEL_DENSITY |
                                (options.fullscreen ? SDL_WINDOW_FULLSCREEN : 0);
  SDL_Window* window = SDL_CreateWindow(options.title.c_str(), size.x, size.y, flags);
  if (window == nullptr) {
    Diagnostic problem = no_display(SDL_GetError());
    SDL_Vulkan_UnloadLibrary();
    return failure(std::move(problem));
  }
  if (options.across) place_across(window, size, *options.across);
  return window;
}

}  // namespace

void Window::Close::operator()(void* window) const {
  SDL_DestroyWindow(sdl_window(window));
  SDL_Vulkan_UnloadLibrary();
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

Result<Window> Window::open(const WindowOptions& options) {
  SDL_SetAppMetadata(options.title.c_str(), nullptr, nullptr);
  set_hints(options);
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

float Window::display_scale() const {
  const float scale = SDL_GetWindowDisplayScale(sdl_window(window_.get()));
  return chosen_scale().value_or(scale > 0 ? scale : 1);
}

void Window::set_title(const std::string& title) {
  SDL_SetWindowTitle(sdl_window(window_.get()), title.c_str());
}

void Window::set_cursor(Cursor cursor) {
  if (cursor == cursor_) return;
  cursor_ = cursor;
  SDL_Cursor* before = SDL_GetCursor();
  SDL_Cursor* shape = SDL_CreateSystemCursor(system_cursor(cursor));
  if (shape == nullptr) return;
  SDL_SetCursor(shape);
  if (before != SDL_GetDefaultCursor()) SDL_DestroyCursor(before);
}

void Window::start_text_input(Rect caret_pixels) {
  if (caret_ == caret_pixels) return;
  SDL_Window* window = sdl_window(window_.get());
  const float density = std::max(SDL_GetWindowPixelDensity(window), 1.0F);
  const IVec2 corner = floor_to_int(caret_pixels.min() / density);
  const IVec2 size = floor_to_int(caret_pixels.size() / density);
  const SDL_Rect area{corner.x, corner.y, std::max(size.x, 1), size.y};
  SDL_SetTextInputArea(window, &area, 0);
  if (!caret_) SDL_StartTextInput(window);
  caret_ = caret_pixels;
}

void Window::stop_text_input() {
  if (caret_) SDL_StopTextInput(sdl_window(window_.get()));
  caret_.reset();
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

std::string SystemClipboard::text() const {
  const std::unique_ptr<char, void (*)(void*)> held(SDL_GetClipboardText(), SDL_free);
  return held ? held.get() : "";
}

void SystemClipboard::set_text(const std::string& text) { SDL_SetClipboardText(text.c_str()); }

}  // namespace tw
