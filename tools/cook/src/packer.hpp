#pragma once

#include <map>
#include <string>
#include <vector>

#include <tickwork/pack/pack_file.hpp>

#include "steps.hpp"

namespace tw::cook {

inline constexpr std::string_view manifest_file_name = "manifest.json";

struct Pack {
  std::vector<Unit*> units;
  PackRecord record;
  bool is_ready = false;
  bool was_written = false;
  std::string reason;
  std::int64_t duration_us = 0;
};

/// Shares the assets among packs by a hash of their names, so that a change to one rewrites one
/// small pack, and the layout depends on nothing but what is shipped. The first has the settings.
class Packer {
public:
  Packer(const StepSetup& setup, Steps& steps, std::vector<PackRecord> earlier);

  /// Writes the packs that are not there yet. Gives the steps whose cooked bytes are lost: run
  /// those, and call it again.
  [[nodiscard]] Result<std::vector<Step*>> pack(const std::vector<Unit*>& shipped,
                                                const std::string& settings);
  void remove_old_packs();

  [[nodiscard]] const std::vector<Pack>& packs() const { return packs_; }
  [[nodiscard]] const std::vector<PackRecord>& earlier() const { return earlier_; }
  [[nodiscard]] std::string path_of(const PackRecord& record) const;

private:
  struct OldPack {
    std::string bytes;
    std::vector<PackEntry> entries;
  };

  void lay_out(const std::vector<Unit*>& shipped, const std::string& settings);
  [[nodiscard]] bool is_intact(const PackRecord& record) const;
  [[nodiscard]] bool take_from_old_pack(const Unit& unit, std::vector<PackEntry>& entries);
  [[nodiscard]] Result<> write(Pack& pack, const std::string* settings, std::vector<Step*>& lost);

  StepSetup setup_;
  Steps& steps_;
  std::string folder_;
  std::vector<PackRecord> earlier_;
  std::vector<Pack> packs_;
  std::map<std::size_t, OldPack> opened_;
};

[[nodiscard]] std::string pack_file_name(std::size_t index);

/// Changes whenever `write_manifest` would, and is much quicker.
[[nodiscard]] std::uint64_t manifest_digest(const std::vector<Pack>& packs);
[[nodiscard]] std::string write_manifest(const std::vector<Pack>& packs, std::string_view profile);

}  // namespace tw::cook
