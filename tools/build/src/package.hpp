#pragma once

#include <string>

#include "build_settings.hpp"
#include "compile.hpp"
#include "content.hpp"
#include "destination.hpp"

namespace tw::build {

/// All that a package is made of.
struct PackageParts {
  const EngineBuild& engine;
  const BuildSettings& settings;
  const Destination& destination;
  const Programs& programs;
  std::string name;  ///< The executable's, without ".exe".
  StepRunner& runner;
  ContentWork& content;
};

/// Stages the package and validates it, unless the one that is there already is the same.
void stage_package(Job& job, const PackageParts& parts, Publication& publication);

}  // namespace tw::build
