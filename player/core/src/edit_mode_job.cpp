#if TICKWORK_DEVELOPMENT

#include <tickwork/channel/channel.hpp>
#include <tickwork/edit_mode/edit_mode_world.hpp>

#include "flags.hpp"
#include "host.hpp"
#include "system.hpp"

namespace tw {

Result<> edit_mode_job(const Host& host) {
  if (host.channel == nullptr) return failure(wrong_call({"--edit-mode needs --inspect"}));
  EditModeWorld world(host.content);
  host.channel->serve(
      [&](const ChannelRequest& request) {
        Result<Json> changes = world.answer(request.name, request.arguments);
        for (const Diagnostic& report : world.take_reports()) host.channel->notify(report);
        return changes;
      },
      [] { return !interrupted(); });
  return {};
}

}  // namespace tw

#endif
