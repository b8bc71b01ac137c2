#pragma once

#include <string>
#include <unordered_map>

#include "document.hpp"

namespace tw::editing {

/// How a file was typed, so that writing it changes only the top-level entities that were edited.
class Layout {
public:
  /// `document` is what `text` holds. Of several texts, the last sets the style.
  void learn(const std::string& text, const Document& document);
  [[nodiscard]] std::string write(const Document& document) const;

private:
  [[nodiscard]] std::string fresh_text(const Json& json, std::string_view indent) const;

  std::unordered_map<std::uint64_t, std::string> whole_texts_;   ///< By the document's hash.
  std::unordered_map<std::uint64_t, std::string> entity_texts_;  ///< By the hash of their JSON.
  std::uint64_t header_hash_ = 0;
  std::string before_entities_;  ///< Empty if the file had none.
  std::string after_entities_;
  std::string indent_ = "    ";
  std::string line_end_ = "\n";
};

/// Parses a file, within the cooker's limits, into an empty document.
void read_document(const std::string& text, std::string_view file, Document& into);

}  // namespace tw::editing
