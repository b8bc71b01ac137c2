#include <utility>

#include <tickwork/core/heap_watch.hpp>

namespace tw {
namespace {

constinit thread_local HeapWatcher* installed_watcher = nullptr;

}  // namespace

WatchHeap::WatchHeap(HeapWatcher* watcher) : outer_(std::exchange(installed_watcher, watcher)) {}

WatchHeap::~WatchHeap() { installed_watcher = outer_; }

void report_heap_allocation(std::size_t size_bytes) noexcept {
  if (HeapWatcher* watcher = installed_watcher) {
    const AllowHeap allow;
    watcher->on_heap_allocation(size_bytes);
  }
}

}  // namespace tw
