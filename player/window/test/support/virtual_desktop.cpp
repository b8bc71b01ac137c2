#include "virtual_desktop.hpp"

#include <algorithm>
#include <stdexcept>

#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace tw {

VirtualDesktop::VirtualDesktop(std::string folder)
    : folder_(std::move(folder)),
      server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x600x24"},
              folder_ + "/xvfb") {
  if (ChildProcess({"xdotool", "help"}, folder_ + "/xdotool").wait() == ChildProcess::not_found ||
      (!server_.running() && server_.wait() == ChildProcess::not_found)) {
    return;
  }
  eventually([&] { return server_.output().ends_with('\n') || !server_.running(); });
  if (server_.output().empty()) throw std::runtime_error("Xvfb failed: " + server_.errors());
  const std::string name = ":" + std::to_string(std::stoi(server_.output()));
  display_ = XOpenDisplay(name.c_str());
  if (display_ == nullptr) throw std::runtime_error("cannot reach Xvfb");
  // A window may change between two requests about it, which must not end the test.
  XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
  display_setting_ = "DISPLAY=" + name;
}

VirtualDesktop::~VirtualDesktop() {
  if (display_ != nullptr) XCloseDisplay(static_cast<Display*>(display_));
}

bool VirtualDesktop::focus(const std::string& title) {
  ChildProcess search(
      {"env", display_setting_, "xdotool", "search", "--onlyvisible", "--name", title},
      folder_ + "/xdotool");
  if (search.wait() != 0) return false;
  window_ = std::stoull(search.output());
  xdotool({"windowfocus", "--sync", "WINDOW"});
  return true;
}

void VirtualDesktop::xdotool(std::vector<std::string> words) {
  std::ranges::replace(words, "WINDOW", std::to_string(window_));
  words.insert(words.begin(), {"env", display_setting_, "xdotool"});
  ChildProcess tool(words, folder_ + "/xdotool");
  if (tool.wait() != 0) throw std::runtime_error("xdotool failed: " + tool.errors());
}

std::vector<std::uint32_t> VirtualDesktop::row(int y) {
  auto* display = static_cast<Display*>(display_);
  XWindowAttributes window{};
  if (XGetWindowAttributes(display, window_, &window) == 0) return {};
  XImage* image = XGetImage(display, window_, 0, y, window.width, 1, AllPlanes, ZPixmap);
  if (image == nullptr) return {};
  std::vector<std::uint32_t> pixels(window.width);
  for (int x = 0; x < window.width; ++x) pixels[x] = XGetPixel(image, x, 0) & 0xffffffU;
  XDestroyImage(image);
  return pixels;
}

void VirtualDesktop::ask_to_close() {
  auto* display = static_cast<Display*>(display_);
  XEvent event{.xclient = {.type = ClientMessage,
                           .window = window_,
                           .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
                           .format = 32}};
  event.xclient.data.l[0] = XInternAtom(display, "WM_DELETE_WINDOW", False);
  XSendEvent(display, window_, False, NoEventMask, &event);
  XFlush(display);
}

}  // namespace tw
