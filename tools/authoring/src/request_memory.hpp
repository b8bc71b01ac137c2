#pragma once

#include <map>
#include <memory>
#include <string>

#include <tickwork/authoring/authoring.hpp>
#include <tickwork/files/file_system.hpp>

namespace tw::authoring {

/// What came of each call that had a `request_id`, kept on disk so that a restart repeats none.
class RequestMemory {
public:
  explicit RequestMemory(std::string file);

  struct Earlier {
    Json result;  ///< Null if it began, and never ended.
    bool is_of_this_run = false;
    std::uint64_t arguments_hash = 0;
  };
  /// Null for a new ID, or none. An ID that came with other arguments is an error.
  [[nodiscard]] Result<const Earlier*> recall(const AuthoringCall& call) const;
  /// With a null result, before the work starts.
  void remember(const AuthoringCall& call, const Json& result);
  void forget(const AuthoringCall& call);

private:
  void append(const Json& entry);

  std::string file_;
  std::map<std::string, Earlier> requests_;
};

}  // namespace tw::authoring
