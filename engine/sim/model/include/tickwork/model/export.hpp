#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <tickwork/json/json.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/model/model.hpp>

// A model as JSON or bytes. All of this uses the heap: it is for hosts, tools and tests. Parse or
// decode the result to give it to `Model::load` or `Model::apply_changes`.

namespace tw {

enum class Export : std::uint8_t {
  everything,
  verified,          ///< Without the fields marked `unverified` or `cosmetic`.
  changes,           ///< The running command's diff: see `Model::write_changes`.
  verified_changes,  ///< That diff, without those fields.
};

[[nodiscard]] std::string export_json(const modelling::ModelBase& model,
                                      Export mode = Export::everything,
                                      JsonStyle style = JsonStyle::compact);
[[nodiscard]] std::vector<std::byte> export_binary(const modelling::ModelBase& model,
                                                   Export mode = Export::everything);

}  // namespace tw
