#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/text.hpp>
#include <tickwork/hash/name.hpp>
#include <tickwork/json/json.hpp>
#include <tickwork/math/vec.hpp>

namespace tw::gltf {

/// Thrown to end an import. `import_gltf` turns it into its result.
struct Refusal {
  Diagnostic diagnostic;
};

inline constexpr std::string_view export_again =
    "Export the model again. The Khronos glTF Validator lists all that is wrong with a file.";

/// A place in the document, which may hold nothing. Each way of reading it refuses a value of the
/// wrong kind or range, and names its path. Those with no fallback refuse an absent one too.
class Value {
public:
  explicit Value(const Json& root) : json_(&root), nearest_(&root) {}

  [[nodiscard]] Value operator[](std::string_view key) const;
  explicit operator bool() const { return json_ != nullptr; }
  [[nodiscard]] const Json* json() const { return json_; }
  [[nodiscard]] const std::string& path() const { return path_; }

  /// Of a list, which is empty if it is absent.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] Value at(std::size_t index) const;
  [[nodiscard]] std::vector<Value> items() const;

  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::size_t whole() const;
  [[nodiscard]] std::size_t whole(std::size_t fallback) const { return *this ? whole() : fallback; }
  [[nodiscard]] float number() const;
  [[nodiscard]] float number(float fallback) const { return *this ? number() : fallback; }
  [[nodiscard]] std::string_view text() const;
  /// Empty if it is absent.
  [[nodiscard]] Name name() const { return *this ? Name::intern(text()) : Name(); }
  /// Its place among `choices`.
  [[nodiscard]] std::size_t choice(std::initializer_list<std::string_view> choices) const;
  /// Checked against the size of `list`.
  [[nodiscard]] std::size_t index_in(const Value& list) const;
  [[nodiscard]] Value item_of(const Value& list) const { return list.at(index_in(list)); }

  /// Leaves them alone if it is absent.
  void read_numbers(std::span<float> numbers) const;
  template <std::size_t Count>
  [[nodiscard]] std::array<float, Count> numbers(std::array<float, Count> fallback) const {
    read_numbers(fallback);
    return fallback;
  }
  [[nodiscard]] Vec3 vector(Vec3 fallback) const;

  /// `problem` follows the path: "'nodes[3].mesh' is missing".
  [[nodiscard]] Diagnostic diagnostic(std::string_view code, TextPieces problem,
                                      std::string_view remedy) const;
  [[noreturn]] void refuse(std::string_view code, TextPieces problem,
                           std::string_view remedy = export_again) const;

private:
  Value(const Json* json, const Json* outer, std::string path)
      : json_(json), nearest_(json != nullptr ? json : outer), path_(std::move(path)) {}
  void expect(bool (Json::*is_kind)() const, std::string_view kind) const;

  const Json* json_;
  const Json* nearest_;  ///< Itself, or else what should have held it.
  std::string path_;
};

}  // namespace tw::gltf
