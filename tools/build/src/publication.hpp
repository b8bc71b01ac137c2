#pragma once

#include <string>
#include <vector>

#include "disk.hpp"
#include "journal.hpp"

namespace tw::build {

/// Files and folders that are made aside, and then take their places all together or not at all.
/// Whatever is left aside goes when this does.
class Publication {
public:
  /// `owner` keeps the work of two projects apart, and lets each clear what it left when killed.
  Publication(Disk& disk, std::string_view owner);
  ~Publication();
  Publication(const Publication&) = delete;
  Publication& operator=(const Publication&) = delete;

  /// Where to make what will become `path`: beside it, with nothing there yet.
  [[nodiscard]] std::string stage(const std::string& path);
  [[nodiscard]] Witnesses witnesses() const;
  /// After a failure every path is as it was.
  void commit();

private:
  struct Item {
    std::string staged;
    std::string path;
    bool replaces = false;
  };

  [[nodiscard]] Result<> swap(const Item& item, bool is_undoing);

  Disk& disk_;
  std::string owner_;
  std::vector<Item> items_;
};

}  // namespace tw::build
