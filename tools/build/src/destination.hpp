#pragma once

#include <string>

#include "job.hpp"

namespace tw::build {

/// Where the parts of a package go. A part that is not wanted is empty.
struct Destination {
  std::string folder;
  std::string zip;
  std::string symbols;
  std::string installer;

  /// The request's own folder, or else one in .tickwork/packages, and its neighbours.
  [[nodiscard]] static Destination of(const Job& job, std::string_view name, bool has_installer);

  /// Fails if a part is there already, and was not made by the service.
  void require_ours(Disk& disk) const;
  /// Also fails if one is in use.
  void require_replaceable(Disk& disk) const;
  /// A place for each part in the publication.
  [[nodiscard]] Destination stage(Publication& publication) const;
  /// Gives the staged folders what the user has added to these, such as saves, and syncs it all.
  void prepare_handover(Disk& disk, const Destination& staged) const;
  void describe(BuildReport& report) const;
};

}  // namespace tw::build
