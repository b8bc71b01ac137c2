#include "table.hpp"

#include <tickwork/core/text.hpp>
#include <tickwork/importer/importer.hpp>
#include <tickwork/json/unicode.hpp>
#include <tickwork/pack/cooked.hpp>
#include <tickwork/plugins/plugin.hpp>

namespace tables {
namespace {

struct Cell {
  std::string text;
  bool is_quoted = false;
};

struct Record {
  int line = 1;
  std::vector<Cell> cells{Cell()};

  [[nodiscard]] bool is_blank() const { return cells.size() == 1 && cells[0].text.empty(); }
};

tw::Diagnostic problem_at(const std::string& file, int line, std::string message) {
  return {.code = "table.malformed", .message = std::move(message), .place = {file, line}};
}

tw::Result<std::vector<Record>> split(std::string_view text, const std::string& file) {
  std::vector<Record> records(1);
  int line = 1;
  bool in_quotes = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at, 2) == "\r\n") continue;
    const char letter = text[at] == '\r' ? '\n' : text[at];
    line += letter == '\n' ? 1 : 0;
    Cell& cell = records.back().cells.back();
    if (letter == '"' && (cell.is_quoted || cell.text.empty())) {
      if (!in_quotes && cell.is_quoted) cell.text += '"';
      in_quotes = !in_quotes;
      cell.is_quoted = true;
    } else if (in_quotes || (letter != ',' && letter != '\n')) {
      cell.text += letter;
    } else if (letter == ',') {
      records.back().cells.emplace_back();
    } else {
      records.push_back({.line = line});
    }
  }
  if (in_quotes)
    return tw::failure(problem_at(file, records.back().line, "a quote is never closed"));
  std::erase_if(records, [](const Record& record) { return record.is_blank(); });
  return records;
}

tw::Json value_of(const Cell& cell) {
  const tw::Result<tw::Json> parsed = tw::parse_json(cell.text, "");
  return !cell.is_quoted && parsed && parsed->is_number() ? *parsed : tw::Json(cell.text);
}

// [importer]
void import_table(tw::Import& import) {
  const std::optional<std::string> text = import.read_source();
  if (!text) return;
  const tw::Result<tw::Json> rows = read_table(*text, import.path());
  if (!rows) return import.report(rows.error());
  import.add_output("data", tw::write_cooked_json(*rows, import.path()));
}

constexpr std::string_view table_extensions[] = {".csv"};
const tw::Importer table_importer{
    .name = "table", .extensions = table_extensions, .run = import_table};
// [/importer]

}  // namespace

tw::Result<tw::Json> read_table(std::string_view text, const std::string& file) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  const auto records = split(text, file);
  if (!records) return tw::failure(records.error());
  tw::Json rows = tw::Json::array();
  for (std::size_t index = 1; index < records->size(); ++index) {
    const std::vector<Cell>& names = records->front().cells;
    const Record& record = (*records)[index];
    if (record.cells.size() != names.size()) {
      return tw::failure(problem_at(file, record.line,
                                    tw::concat({"this row has ", record.cells.size(),
                                                " cells, and the first has ", names.size()})));
    }
    tw::Json& row = rows.push_back(tw::Json::object());
    for (std::size_t column = 0; column < names.size(); ++column)
      row.set(names[column].text, value_of(record.cells[column]));
  }
  return rows;
}

}  // namespace tables

// [label]
TW_IMPORTER_PLUGIN("tables", "") { importers.push_back(&tables::table_importer); }
// [/label]
