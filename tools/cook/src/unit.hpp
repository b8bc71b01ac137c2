#pragma once

#include <memory>
#include <string>
#include <vector>

#include "records.hpp"
#include "source.hpp"

namespace tw::cook {

/// One run of an importer, or of its scan.
struct Step {
  Unit* unit = nullptr;
  bool is_scan = false;
  StepRecord record;
  bool is_known = false;  ///< The record has its outcome, good or bad.
  bool ran = false;
  bool was_followed = false;
  std::string reason;
  std::string result_file;  ///< Until the cache takes it.
  std::string output;
  std::int64_t duration_us = 0;

  [[nodiscard]] bool succeeded() const {
    return is_known && !has_errors(record.outcome.diagnostics);
  }
  /// Of all that decides it, but the other files that it reads.
  [[nodiscard]] std::uint64_t cache_key() const;
};

struct Need {
  Unit* unit = nullptr;
  const AssetReference* reference = nullptr;
};

/// A source under one name. One that has been moved is cooked under each name that reaches it, so a
/// player needs to know nothing of moves.
struct Unit {
  Source* source = nullptr;
  std::string name;
  Step import;
  std::unique_ptr<Step> scan;
  std::vector<Need> needs;

  bool is_root = false;
  bool is_shipped = false;
  const Unit* named_by = nullptr;  ///< The first that did.
  const std::string* root_reason = nullptr;
  const Place* place = nullptr;  ///< Of what first named it.

  /// The import, or its scan until the import is known.
  [[nodiscard]] const Step& latest_step() const {
    return import.is_known || scan == nullptr ? import : *scan;
  }
  [[nodiscard]] const std::vector<OutputRecord>& outputs() const {
    return import.record.outcome.outputs;
  }
};

}  // namespace tw::cook
