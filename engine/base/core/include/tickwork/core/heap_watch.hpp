#pragma once

#include <cstddef>

namespace tw {

/// Hears of each use of global `new` on its thread while it is installed. Only a program that links
/// `tickwork::heap_guard` reports any.
class HeapWatcher {
public:
  /// Runs with the watcher removed, so it may allocate.
  virtual void on_heap_allocation(std::size_t size_bytes) noexcept = 0;

protected:
  ~HeapWatcher() = default;
};

/// Installs a watcher for this thread until the end of the scope.
class WatchHeap {
public:
  explicit WatchHeap(HeapWatcher* watcher);
  ~WatchHeap();
  WatchHeap(const WatchHeap&) = delete;
  WatchHeap& operator=(const WatchHeap&) = delete;

private:
  HeapWatcher* outer_;
};

/// Lifts the watch for memory that the world never reaches: logs, traces and diagnostics.
class AllowHeap : WatchHeap {
public:
  AllowHeap() : WatchHeap(nullptr) {}
};

/// For a replacement of global `new` to call.
void report_heap_allocation(std::size_t size_bytes) noexcept;

}  // namespace tw
