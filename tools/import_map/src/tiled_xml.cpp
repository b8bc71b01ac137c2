#include "tiled_xml.hpp"

#include <algorithm>
#include <sstream>

#include <pugixml.hpp>

#include <tickwork/importer/importer.hpp>
#include <tickwork/json/unicode.hpp>

#include "node.hpp"

namespace tw::maps {
namespace {

class XmlConverter {
public:
  XmlConverter(std::string_view text, std::string_view path)
      : text_(text), file_(&Name::intern(path).text().front()) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      const bool lone_return = text[at] == '\r' && text.substr(at + 1, 1) != "\n";
      if (text[at] == '\n' || lone_return) line_starts_.push_back(at + 1);
    }
  }

  Json convert(pugi::xml_encoding encoding) {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(text_.data(), text_.size(), pugi::parse_default, encoding);
    if (!parsed) {
      throw Refusal{{.code = "map.bad_xml",
                     .message = concat({"this is not well-formed XML: ", parsed.description()}),
                     .remedy = "Restore it from version control, or finish the merge.",
                     .place = position_at(parsed.offset).place()}};
    }
    Json root = element(document.document_element(), 0);
    root.set("type", document.document_element().name());
    return root;
  }

private:
  [[nodiscard]] JsonPosition position_at(std::ptrdiff_t offset) const {
    const auto at = static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0));
    const auto next = std::ranges::upper_bound(line_starts_, at);
    return {file_, static_cast<int>(next - line_starts_.begin()),
            static_cast<int>(at - next[-1]) + 1};
  }

  [[nodiscard]] Json placed(Json value, pugi::xml_node node) const {
    value.set_position(position_at(node.offset_debug()));
    return value;
  }

  static void append(Json& owner, std::string_view list, Json item) {
    if (const Json* known = owner.find(list); known == nullptr || !known->is_array())
      owner.set(list, Json::array());
    owner.at(list).push_back(std::move(item));
  }

  void copy_attribute(pugi::xml_node node, const char* attribute, Json& into,
                      std::string_view key) const {
    if (const pugi::xml_attribute found = node.attribute(attribute))
      into.set(key, placed(found.value(), node));
  }

  Json element(pugi::xml_node node, int depth) {
    Json json = placed(Json::object(), node);
    if (depth > source_json_limits.max_depth) {
      Node(json).refuse("map.too_deep",
                        {"elements are nested more than ", source_json_limits.max_depth, " deep"});
    }
    for (const pugi::xml_attribute attribute : node.attributes())
      json.set(attribute.name(), placed(attribute.value(), node));
    for (const pugi::xml_node child : node.children()) {
      if (child.type() == pugi::node_element) add_child(node.name(), json, child, depth + 1);
    }
    return json;
  }

  void add_child(std::string_view parent, Json& json, pugi::xml_node child, int depth) {
    const std::string_view tag = child.name();
    if (tag == "properties") {
      for (const pugi::xml_node each : child.children("property"))
        append(json, parent == "property" || parent == "item" ? "value" : "properties",
               property(each, depth));
    } else if (tag == "item") {
      append(json, "value", property(child, depth));
    } else if (tag == "image") {
      add_image(json, child);
    } else if (tag == "data") {
      add_data(json, child, depth);
    } else if (tag == "polygon" || tag == "polyline") {
      json.set(tag, points(child));
    } else if (tag == "ellipse" || tag == "point" || tag == "capsule") {
      json.set(tag, true);
    } else if (tag == "text") {
      json.set(tag, element(child, depth)).set("text", child.text().get());
    } else if (tag == "animation") {
      for (const pugi::xml_node frame : child.children("frame"))
        append(json, tag, element(frame, depth));
    } else if (tag == "tileoffset" || tag == "grid" || parent == "template" ||
               (parent == "tile" && tag == "objectgroup")) {
      json.set(tag, element(child, depth));
    } else if (tag == "tileset" || tag == "object" || (tag == "tile" && parent == "tileset")) {
      append(json, concat({tag, "s"}), element(child, depth));
    } else if (tag == "layer" || tag == "objectgroup" || tag == "imagelayer" || tag == "group") {
      Json layer = element(child, depth);
      layer.set("type", tag == "layer" ? "tilelayer" : tag);
      append(json, "layers", std::move(layer));
    }
  }

  Json property(pugi::xml_node node, int depth) {
    Json json = element(node, depth);
    // Text of several lines is the element's content.
    if (!json.contains("value") && !node.text().empty()) json.set("value", node.text().get());
    return json;
  }

  void add_image(Json& json, pugi::xml_node image) const {
    copy_attribute(image, "source", json, "image");
    copy_attribute(image, "trans", json, "transparentcolor");
    copy_attribute(image, "width", json, "imagewidth");
    copy_attribute(image, "height", json, "imageheight");
    if (const pugi::xml_node data = image.child("data"))
      json.set("imagedata", placed(data.text().get(), data));
  }

  [[nodiscard]] Json cells(pugi::xml_node holder) const {
    if (!holder.child("tile")) return placed(holder.text().get(), holder);
    std::string csv;
    for (const pugi::xml_node tile : holder.children("tile"))
      csv += concat({tile.attribute("gid").as_string("0"), ","});
    return placed(std::move(csv), holder);
  }

  void add_data(Json& layer, pugi::xml_node data, int depth) {
    copy_attribute(data, "encoding", layer, "encoding");
    copy_attribute(data, "compression", layer, "compression");
    for (const pugi::xml_node chunk : data.children("chunk")) {
      Json json = element(chunk, depth);
      json.set("data", cells(chunk));
      append(layer, "chunks", std::move(json));
    }
    if (!data.child("chunk")) layer.set("data", cells(data));
  }

  [[nodiscard]] Json points(pugi::xml_node node) const {
    Json list = placed(Json::array(), node);
    std::istringstream words(node.attribute("points").value());
    for (std::string word; words >> word;) {
      const std::size_t comma = word.find(',');
      const std::string y = comma != std::string::npos ? word.substr(comma + 1) : "";
      list.push_back(
          Json::object({{"x", placed(word.substr(0, comma), node)}, {"y", placed(y, node)}}));
    }
    return list;
  }

  std::string_view text_;
  const char* file_;
  std::vector<std::size_t> line_starts_{0};
};

}  // namespace

Json parse_tiled_file(std::string_view bytes, std::string_view path) {
  const bool is_wide = starts_with_utf16_mark(bytes);
  const std::string narrowed = is_wide ? utf16_to_utf8(bytes) : std::string();
  const std::string_view text = is_wide ? narrowed : bytes;
  const std::size_t start = text.find_first_not_of("\xef\xbb\xbf \t\r\n");
  if (start == std::string_view::npos) {
    throw Refusal{{.code = "map.wrong_file",
                   .message = "the file is empty",
                   .remedy = "Restore it from version control, or save it again in Tiled.",
                   .place = {.file = std::string(path)}}};
  }
  if (text[start] == '<')
    return XmlConverter(text, path).convert(is_wide ? pugi::encoding_utf8 : pugi::encoding_auto);
  Result<Json> json = parse_json(text, path, source_json_limits);
  if (!json) throw Refusal{std::move(json.error())};
  return *std::move(json);
}

}  // namespace tw::maps
