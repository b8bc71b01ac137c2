#pragma once

#ifdef _WIN32

#include <array>
#include <string>
#include <utility>

#include <windows.h>

// For the Windows side of other modules.

namespace tw::host {

class Handle {
public:
  explicit Handle(HANDLE handle = nullptr)
      : handle_(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}
  Handle(Handle&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Handle() {
    if (handle_ != nullptr) CloseHandle(handle_);
  }

  [[nodiscard]] HANDLE get() const { return handle_; }
  explicit operator bool() const { return handle_ != nullptr; }

private:
  HANDLE handle_;
};

/// One read or write that goes on while its thread does something else. It must end before it is
/// destroyed.
struct Transfer {
  Handle event{CreateEventW(nullptr, TRUE, FALSE, nullptr)};
  OVERLAPPED overlapped{.hEvent = event.get()};
  bool is_pending = false;

  /// Takes what the call that began it returned. False if it failed at once.
  bool begin(BOOL is_done);
  void cancel(HANDLE file);
};

/// A name under \\.\pipe\ that nobody can guess.
[[nodiscard]] std::string fresh_pipe_name();

/// An end of a pipe that was opened with FILE_FLAG_OVERLAPPED. No call waits: the events say when
/// to call again. One thread may read while another writes.
class Pipe {
public:
  explicit Pipe(Handle handle) : handle_(std::move(handle)) {}
  ~Pipe();
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  /// True if it appended something.
  bool read_some(std::string& text);
  /// Erases from the front of `text` what has gone out. If the reader has gone, that is all of it.
  void write_some(std::string& text);
  /// Whether the writer has gone, and all is read.
  [[nodiscard]] bool has_ended() const { return has_ended_; }

  [[nodiscard]] HANDLE read_event() const { return reading_.event.get(); }
  [[nodiscard]] HANDLE write_event() const { return writing_.event.get(); }

private:
  Handle handle_;
  Transfer reading_;
  Transfer writing_;
  std::array<char, 65536> incoming_{};
  std::string outgoing_;
  bool has_ended_ = false;
};

}  // namespace tw::host

#endif
