#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include <tickwork/json/json.hpp>

namespace tw {

namespace authoring {
class Service;
}

struct AuthoringCall {
  std::string name;
  Json arguments = Json::object();
  std::string author;  ///< For the history: "editor", or an MCP client's name.
  /// Where this client may import from, besides the project. They are full paths.
  std::vector<std::string> import_folders;
  std::function<void(std::string_view status)> on_progress;
  /// Ends the wait, and the job if this call started it.
  std::stop_token cancel;
};

struct CallType {
  std::string_view name;
  std::string_view description;
  Json input;   ///< JSON Schema.
  Json output;  ///< The same. Every result has `ok`, and may have `diagnostics`.
  bool read_only = false;
  /// Whether it may change what is on disk in a way that no undo takes back.
  bool destructive = false;
  /// Whether it may wait for a job. Other calls should not queue behind it.
  bool waits = false;
};

[[nodiscard]] std::span<const CallType> authoring_call_types();

/// A project's authoring service, wherever that is. The first call makes this program its owner,
/// unless another is: it then attaches to that one, and takes over if that one ends. Any thread may
/// call.
class Authoring {
public:
  explicit Authoring(std::string project);
  ~Authoring();
  Authoring(const Authoring&) = delete;
  Authoring& operator=(const Authoring&) = delete;

  /// A failure is a result whose `ok` is false.
  [[nodiscard]] Json call(const AuthoringCall& call);

private:
  struct Ownership;

  /// Null if another program owns the project.
  [[nodiscard]] authoring::Service* own_service();

  std::string project_;
  std::mutex mutex_;
  std::unique_ptr<Ownership> ownership_;
};

}  // namespace tw
