#pragma once

#include <string>

#include <tickwork/cook/cook.hpp>

#include "job.hpp"

namespace tw::build {

/// A job's cook. Each call passes on what the cooker has found since the last.
class ContentWork {
public:
  explicit ContentWork(Job& job);

  /// Freezes the inputs, and checks them.
  void plan();
  /// Tells the job nothing but its progress, so that it can run beside the compiler.
  void cook();
  void report_cooking();
  /// Halts the job if it fails.
  void stage(const std::string& folder);

  [[nodiscard]] const CookReport& report() const { return cook_.report(); }
  /// Tells this content from that of requests with other roots or another profile.
  [[nodiscard]] const std::string& variant() const { return variant_; }

private:
  void pass_on_diagnostics();

  Job& job_;
  std::string variant_;
  Cook cook_;
  std::size_t passed_on_count_ = 0;
  Diagnostics exceptions_;
};

}  // namespace tw::build
