#pragma once

#include <string>
#include <string_view>
#include <utility>

#include <tickwork/core/result.hpp>

namespace tw {

/// A whole file in memory, read-only.
class MappedFile {
public:
  /// Windows lets nobody move the folder of a mapped file, so there one that `may_be_replaced` is
  /// copied instead.
  [[nodiscard]] static Result<MappedFile> open(const std::string& path,
                                               bool may_be_replaced = false);
  MappedFile(MappedFile&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}
  MappedFile& operator=(MappedFile&& other) noexcept {
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~MappedFile();

  [[nodiscard]] std::string_view bytes() const { return bytes_; }

private:
  explicit MappedFile(std::string_view bytes) : bytes_(bytes) {}

  std::string_view bytes_;
};

}  // namespace tw
