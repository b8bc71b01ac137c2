#include <algorithm>

#include <tickwork/files/path.hpp>
#include <tickwork/timeline/divergence.hpp>
#include <tickwork/timeline/writers.hpp>

namespace tw {
namespace {

constexpr std::size_t max_listed_fields = 12;

std::string credit_text(const std::string& writer) {
  return writer.empty() ? "" : ", written by " + writer;
}

void write_if_known(JsonWriter& out, std::string_view key, const std::string& text) {
  if (!text.empty()) out.member(key, text);
}

}  // namespace

std::vector<WrittenField> differing_fields(const Json& first, const Json& second) {
  std::vector<WrittenField> fields;
  for (FieldDifference& difference : diff_states(first, second, max_reported_fields)) {
    fields.push_back({.values = std::move(difference)});
  }
  return fields;
}

std::vector<std::string> paths_of(std::span<const WrittenField> fields) {
  std::vector<std::string> paths;
  for (const WrittenField& field : fields) paths.push_back(field.values.path);
  return paths;
}

void credit_writers(std::span<WrittenField> fields, std::span<const std::string> writers) {
  for (std::size_t index = 0; index < std::min(fields.size(), writers.size()); ++index) {
    std::string& writer = fields[index].writer;
    if (writers[index].empty()) continue;
    if (writer.empty() || writer == engine_writer) writer = writers[index];
  }
}

std::string to_string(const WrittenField& field) {
  return to_string(field.values) + credit_text(field.writer);
}

std::string list_causes(const Divergence& divergence) {
  std::string text;
  for (const StaticChange& change : divergence.statics) {
    text += concat({"\n    the static '", change.name, "' in ", file_name(change.file)});
    text +=
        change.before.empty() ? " changed" : concat({": ", change.before, " -> ", change.after});
    text += credit_text(change.writer);
  }
  const std::size_t count = divergence.fields.size();
  for (const WrittenField& field :
       std::span(divergence.fields).first(std::min(count, max_listed_fields))) {
    text += "\n    " + to_string(field);
  }
  if (count > max_listed_fields) {
    text += concat({"\n    and ", count == max_reported_fields ? "at least " : "",
                    count - max_listed_fields, " more"});
  }
  return text;
}

void write_members(JsonWriter& out, const WrittenField& field) {
  out.member("path", field.values.path);
  if (field.values.before) out.member("before", *field.values.before);
  if (field.values.after) out.member("after", *field.values.after);
  write_if_known(out, "writer", field.writer);
}

void write_members(JsonWriter& out, const Divergence& divergence) {
  out.member("tick", divergence.tick);
  out.key("fields").begin_array();
  for (const WrittenField& field : divergence.fields) {
    write_members(out.begin_object(), field);
    out.end_object();
  }
  out.end_array();
  if (divergence.statics.empty()) return;
  out.key("statics").begin_array();
  for (const StaticChange& change : divergence.statics) {
    out.begin_object().member("name", change.name).member("file", change.file);
    write_if_known(out, "before", change.before);
    write_if_known(out, "after", change.after);
    write_if_known(out, "writer", change.writer);
    out.end_object();
  }
  out.end_array();
}

}  // namespace tw
