#include <thread>

#include <tickwork/model/export.hpp>
#include <tickwork/model_server/model_client.hpp>

#include "flags.hpp"
#include "net_links.hpp"
#include "system.hpp"

namespace tw {
namespace {

/// Updates the client until it has the state, and an answer to all that it has sent.
Result<std::vector<Verdict>> hear_from_server(ModelClientBase& client) {
  std::vector<Verdict> verdicts;
  while (!client.joined() || client.pending_count() > 0) {
    if (client.problem()) return failure(*client.problem());
    if (interrupted()) return failure(interruption());
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    for (Verdict& verdict : client.update()) verdicts.push_back(std::move(verdict));
  }
  return verdicts;
}

Result<> give_command(const Host& host, ModelClientBase& client,
                      std::span<const std::byte> command) {
  const Outcome predicted = client.execute_encoded(command);
  const Result<std::vector<Verdict>> verdicts = hear_from_server(client);
  if (!verdicts) return failure(verdicts.error());
  if (predicted && verdicts->front().kind != Verdict::Kind::refused) {
    host.console.members().member("corrected", verdicts->front().kind == Verdict::Kind::corrected);
    return {};
  }
  return failure(
      {.code = "model.refused",
       .message = concat({"the command was refused: ",
                          predicted ? verdicts->front().reason : predicted.reason.text()})});
}

}  // namespace

Result<> send_job(const Host& host) {
  const PlayerOptions& options = host.options;
  if (options.account.empty()) return failure(wrong_call({"--server needs --account NAME"}));
  const Result<const modelling::RootType*> root = modelling::find_root(options.model);
  if (!root) return failure(root.error());
  const Result<std::vector<std::byte>> command =
      options.command.empty()
          ? std::vector<std::byte>()
          : parse_json(options.command, "--command").and_then(command_from_json);
  if (!command) return failure(command.error());

  ModelClientBase client(
      **root, {to_string(*options.join), options.account, options.secret, password_of(options)});
  if (const auto joined = hear_from_server(client); !joined) return failure(joined.error());
  if (!command->empty()) {
    if (Result<> given = give_command(host, client, *command); !given) return given;
  }
  host.console.members()
      .member("player", client.player())
      .key("state")
      .raw(export_json(client.predicted(), Export::verified));
  host.console.print(export_json(client.predicted(), Export::verified, JsonStyle::readable) + '\n');
  return {};
}

}  // namespace tw
