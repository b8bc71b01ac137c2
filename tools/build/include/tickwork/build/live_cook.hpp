#pragma once

#include <functional>
#include <memory>

#include <tickwork/build/service.hpp>

namespace tw {

/// For as long as it lasts, cooks a project's content again whenever its files change. A
/// development player that was started with --live picks each result up.
class LiveCook {
public:
  /// `request` is the one that built the player. `on_report` is called on a thread of its own, for
  /// each cook, and `service` must outlive this.
  LiveCook(BuildService& service, BuildRequest request,
           std::function<void(const BuildReport&)> on_report);
  ~LiveCook();
  LiveCook(const LiveCook&) = delete;
  LiveCook& operator=(const LiveCook&) = delete;

private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace tw
