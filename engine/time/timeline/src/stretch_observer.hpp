#pragma once

#include <string>
#include <vector>

#include <tickwork/timeline/writers.hpp>

namespace tw {

/// Cuts a tick into stretches at the start and end of every hook, so that in each stretch just one
/// hook, or the engine, is running.
class StretchObserver : public Observer {
public:
  void on_hook_begin(const Hook& hook) final {
    end_stretch();
    running_.push_back(to_string(hook));
  }
  void on_hook_end(const Hook& /*hook*/) final {
    end_stretch();
    running_.pop_back();
  }
  void on_tick_end(std::int64_t /*tick*/) final { on_stretch_end(engine_writer, true); }

protected:
  virtual void on_stretch_end(std::string_view runner, bool last) = 0;

private:
  void end_stretch() {
    on_stretch_end(running_.empty() ? engine_writer : std::string_view(running_.back()), false);
  }

  std::vector<std::string> running_;
};

}  // namespace tw
