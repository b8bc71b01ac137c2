#include "layout.hpp"

#include <algorithm>
#include <vector>

#include <tickwork/importer/importer.hpp>
#include <tickwork/json/json_writer.hpp>

#include "mistake.hpp"

namespace tw::editing {
namespace {

constexpr std::size_t max_whole_texts = 8;

/// The objects in the list under a top-level key of well-formed UTF-8 JSON.
std::vector<std::string_view> listed_objects(std::string_view text, std::string_view key) {
  std::vector<std::string_view> objects;
  std::string_view last_key;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"') {
      const std::size_t first = ++at;
      for (; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\' ? 1 : 0;
      if (depth == 1) last_key = text.substr(first, at - first);
    } else if (letter == '{' || letter == '[') {
      if (++depth == 3) start = at;
    } else if ((letter == '}' || letter == ']') && depth-- == 3 && last_key == key) {
      objects.push_back(text.substr(start, at + 1 - start));
    }
  }
  return objects;
}

}  // namespace

void read_document(const std::string& text, std::string_view file, Document& into) {
  into.fill(or_reject(parse_json(text, file, source_json_limits)));
}

void Layout::learn(const std::string& text, const Document& document) {
  if (whole_texts_.size() == max_whole_texts) whole_texts_.clear();
  whole_texts_[document.hash()] = text;
  line_end_ = text.find("\r\n") != std::string::npos ? "\r\n" : "\n";
  before_entities_.clear();
  const bool is_utf16 = text.find('\0') != std::string::npos;
  if (document.kind() == DocumentKind::plain || is_utf16) return;
  const std::vector<std::string_view> objects =
      listed_objects(text, document.list_key(document.root()));
  if (objects.empty()) return;
  auto object = objects.begin();
  for (const Node* node = document.root().first_child; node != nullptr && object != objects.end();
       node = node->next) {
    entity_texts_[hash_json(document.to_json(*node))] = *object++;
  }
  header_hash_ = hash_json(document.root().body);
  before_entities_ = text.substr(0, objects.front().data() - text.data());
  after_entities_.assign(objects.back().data() + objects.back().size(), text.data() + text.size());
  const std::size_t last_mark = before_entities_.find_last_not_of(" \t");
  indent_ = before_entities_[last_mark] == '\n' ? before_entities_.substr(last_mark + 1) : "    ";
}

std::string Layout::fresh_text(const Json& json, std::string_view indent) const {
  std::string text;
  for (const char letter : to_string(json, JsonStyle::readable)) {
    letter == '\n' ? text.append(line_end_).append(indent) : text += letter;
  }
  return text;
}

std::string Layout::write(const Document& document) const {
  if (const auto known = whole_texts_.find(document.hash()); known != whole_texts_.end()) {
    return known->second;
  }
  const Node& root = document.root();
  if (root.first_child == nullptr) return fresh_text(document.to_json(root), "") + line_end_;
  std::string text = before_entities_;
  std::string ending = after_entities_;
  if (text.empty() || hash_json(root.body) != header_hash_) {
    Json header = root.body;
    header.set(document.list_key(root), Json::array({nullptr}));
    const std::string frame = fresh_text(header, "");
    text = frame.substr(0, frame.rfind('[') + 1) + line_end_ + indent_;
    ending = concat({line_end_, "  ]", line_end_, "}", line_end_});
  }
  for (const Node* node = root.first_child; node != nullptr; node = node->next) {
    const Json json = document.to_json(*node);
    const auto typed = entity_texts_.find(hash_json(json));
    text += typed != entity_texts_.end() ? typed->second : fresh_text(json, indent_);
    if (node->next != nullptr) text += concat({",", line_end_, indent_});
  }
  return text + ending;
}

}  // namespace tw::editing
