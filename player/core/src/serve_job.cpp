#include <thread>

#include <tickwork/files/path.hpp>
#include <tickwork/model_server/model_server.hpp>
#include <tickwork/transport/enet_transport.hpp>

#include "flags.hpp"
#include "net_links.hpp"
#include "system.hpp"

namespace tw {

Result<> serve_job(const Host& host) {
  constexpr int max_clients = 1024;
  const PlayerOptions& options = host.options;
  const std::string& folder = options.state_folder;
  if (folder.empty()) return failure(wrong_call({"--listen needs --state DIR"}));
  if (Result<> made = host.files.create_folders(folder); !made) return made;
  if (!hold_lock(join_path(folder, "lock"))) {
    return failure({.code = "server.busy",
                    .message = "another server is using this folder",
                    .remedy = "Stop that one, or choose another folder.",
                    .place = {.file = folder}});
  }
  auto wire =
      open_enet_transport({.bind = *options.host, .listen = true, .max_links = max_clients});
  if (!wire) return failure(wire.error());
  const NetAddress address = (*wire)->local_address();
  const auto server = ModelServer::open(
      host.files, std::move(*wire), steady_clock_us,
      {.model = options.model, .folder = folder, .password = password_of(options)});
  if (!server) return failure(server.error());
  host.console.keep_output_for_data();
  host.console.say({"Serving on ", to_string(address), ". Ctrl+C stops it"});
  while (!interrupted()) {
    if (Result<> served = (*server)->update(); !served) return served;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  host.console.members().member("hash", to_hex((*server)->model().hash(Checked::verified)));
  return (*server)->close();
}

}  // namespace tw
