#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include <tickwork/files/file_system.hpp>
#include <tickwork/model/erased_model.hpp>
#include <tickwork/transport/transport.hpp>

namespace tw {

struct ModelServerOptions {
  std::string model;   ///< The root's name. It may be empty if the game has only one.
  std::string folder;  ///< Where the state is kept. Only one server may use it at a time.
  std::string password;
  std::size_t max_accounts = 10'000;
};

/// Holds the true copy of one model, runs its clients' commands, and tells every client what
/// changed. A command is on disk before any client hears of it.
class ModelServer {
public:
  /// `files` must outlive it.
  [[nodiscard]] static Result<std::unique_ptr<ModelServer>> open(
      FileSystem& files, std::unique_ptr<Transport> listening, const NetClock& clock,
      const ModelServerOptions& options);
  ModelServer() = default;
  ModelServer(const ModelServer&) = delete;
  ModelServer& operator=(const ModelServer&) = delete;
  /// Without `close`, the next server reads the journal, as after a crash.
  virtual ~ModelServer() = default;

  /// Call it many times a second. An error is the disk's: the server then answers nobody again.
  [[nodiscard]] virtual Result<> update() = 0;
  /// Leaves all in state.json, and tells the clients, which keep trying to come back.
  [[nodiscard]] virtual Result<> close() = 0;

  [[nodiscard]] virtual const modelling::ModelBase& model() const = 0;
  [[nodiscard]] virtual std::size_t client_count() const = 0;
};

}  // namespace tw
